//! Makes plausible wrong programs from a right one. It works on tokens, in any language, and leaves
//! it to the compiler to refuse what makes no sense.

mod mutant;
mod slips;
mod statements;
mod tokens;

#[cfg(test)]
mod tests;

pub use mutant::mutants;
