using System;
using System.Globalization;
using System.IO;

static class Program
{
    static readonly string Input = new StreamReader(Console.OpenStandardInput()).ReadToEnd();
    static int position;

    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        using var output = new StreamWriter(Console.OpenStandardOutput()); // @if not file
        // @insert output
        Console.SetOut(output);

        // @insert body
    }
// @section int or float or word

    static ReadOnlySpan<char> ReadWord()
    {
        while (Peek() is '\n' or ' ') position++;
        int start = position;
        while (Peek() > ' ') position++;
        var word = Input.AsSpan(start, position - start);
        if (Peek() == ' ') position++;
        return word;
    }

    static char Peek() => position < Input.Length ? Input[position] : '\0';
// @section line

    // The rest of the current line.
    static string ReadLine()
    {
        int start = position;
        while (position < Input.Length && Input[position] != '\n') position++;
        string line = Input[start..position];
        if (position < Input.Length) position++;
        return line;
    }
// @section at_end

    static bool AtEnd()
    {
        while (position < Input.Length && Input[position] == '\n') position++; // @if not line
        return position >= Input.Length;
    }
// @section skip_line

    // Steps over the next line if it is the wanted one.
    static bool SkipLine(string wanted)
    {
        int end = Input.IndexOf('\n', position);
        if (end < 0) end = Input.Length;
        if (Input[position..end] != wanted) return false;
        position = end + 1;
        return true;
    }
// @always
}
