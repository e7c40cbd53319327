//! Programs as solvers write them, with their own code and cases, and why they fail.

mod explanations;
mod libraries;
mod named_files;
mod own_cases;
mod own_stress;
mod saving;
mod settings;
