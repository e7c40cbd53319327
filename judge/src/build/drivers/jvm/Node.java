/** GeeksforGeeks has this one name for the nodes of lists and of trees. */
class Node {
    int data;
    Node next, left, right;

    Node(int data) {
        this.data = data;
    }
}
