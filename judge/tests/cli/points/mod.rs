//! Groups of cases, and the points that they give.

mod fixtures;
mod groups;
mod inputs;
mod kattis;
mod kattis_versions;
mod scores;
