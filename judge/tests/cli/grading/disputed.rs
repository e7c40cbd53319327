//! A stored answer that the reference disagrees with.

use super::fixtures::{course, grade};
use crate::support::SUM_SH;

#[test]
fn a_wrong_answer_key_is_named_and_not_shown() {
    let lab = course();
    lab.write("class/ana/sum.sh", SUM_SH);
    lab.write("class/ana/add-up.sh", SUM_SH);
    assert!(grade(&lab, "class", 0)["problems"][1]["disputed"].is_null());
    let file = "problems/sum/problem.toml";
    let case = "[[validator]]\nname = 'slip'\ninput = '31337 1'\noutput = '98765'\n";
    lab.write(file, format!("{}\n{case}", lab.read(file)));
    for is_reused in [false, true] {
        let ran = lab.judge("grade class --format json").exits(1);
        let ran = ran.complains("fails `validator 2`").complains("`judge verify sum`");
        let report = ran.never_says("31337").never_says("31338").never_says("98765").json();
        assert!(report["problems"][0]["disputed"].is_null());
        assert_eq!(report["problems"][1]["disputed"], serde_json::json!(["validator 2"]));
        assert_eq!(report["submissions"][1]["cases"][3]["reused"] == true, is_reused);
    }
    lab.write("problems/sum/submissions/accepted/right.sh", "exit 1");
    assert!(grade(&lab, "class", 1)["problems"][1]["disputed"].is_null());
}
