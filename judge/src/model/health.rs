//! What works on this machine.

use serde::Serialize;

use super::Enforcement;

#[derive(Debug, Serialize)]
pub struct Health {
    pub languages: Vec<LanguageHealth>,
    /// Where the user's own rows go.
    pub languages_file: String,
    pub sandbox: Enforcement,
    pub mechanisms: Vec<Mechanism>,
    /// The machine's limits that keep the judge from giving a program what it promises.
    pub limits: Vec<String>,
    pub cache: String,
}

#[derive(Debug, Serialize)]
pub struct LanguageHealth {
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    pub available: bool,
    pub programs: Vec<String>,
    /// Why it is not available, and the fix.
    pub trouble: Option<String>,
}

/// One of the kernel's means that the sandbox is made of.
#[derive(Debug, Serialize)]
pub struct Mechanism {
    pub name: String,
    pub available: bool,
    /// What is lost without it, and the fix.
    pub trouble: Option<String>,
}
