//! The forms in which two spellings of one name are equal.

use unicode_normalization::UnicodeNormalization;

/// A longer name is matched only in the order in which it is written.
const MOST_WORDS: usize = 10;

/// Its letters and digits, in lower case and without accents: `mullerana` for `Müller, Ana`.
pub fn squeeze(name: &str) -> String {
    let mut letters = String::new();
    for letter in name.nfkd().flat_map(char::to_lowercase).filter(|it| it.is_alphanumeric()) {
        // Unicode does not split these into a letter and an accent.
        match letter {
            'ł' => letters.push('l'),
            'ø' => letters.push('o'),
            'đ' | 'ð' => letters.push('d'),
            'ı' => letters.push('i'),
            'ß' => letters.push_str("ss"),
            'æ' => letters.push_str("ae"),
            'œ' => letters.push_str("oe"),
            'þ' => letters.push_str("th"),
            _ => letters.push(letter),
        }
    }
    letters
}

/// `ana müller` for `Müller, Ana` and for `Ana_Müller`.
pub fn spelling(name: &str) -> String {
    let (last, first) = name.split_once(',').unwrap_or(("", name));
    let name = format!("{first} {last}").nfc().collect::<String>().to_lowercase();
    words(&name).collect::<Vec<_>>().join(" ")
}

/// Squeezed, starting at each word in turn, since it is not known where the last name starts.
pub fn rotations(name: &str) -> Vec<String> {
    let words: Vec<_> = words(name).map(squeeze).collect();
    let starts = if words.len() > MOST_WORDS { 1 } else { words.len() };
    (0..starts).map(|at| words[at..].concat() + &words[..at].concat()).collect()
}

/// Whether two names have the same letters, in whatever order their words stand.
pub fn are_one(a: &str, b: &str) -> bool {
    let letters = |name| {
        let mut letters: Vec<_> = squeeze(name).chars().collect();
        letters.sort();
        letters
    };
    letters(a) == letters(b)
}

/// Whether `text` has a word of `name` in it, as `Bob Smith` and `smithb` have of `Robert Smith`.
pub fn has_word_of(text: &str, name: &str) -> bool {
    let text = squeeze(text);
    let is_initial = |word: &String| word.len() < 2;
    words(name).map(squeeze).any(|word| !is_initial(&word) && text.contains(&word))
}

fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|it: char| it.is_whitespace() || ",_.".contains(it)).filter(|it| !it.is_empty())
}
