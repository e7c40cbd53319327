//! The shared parts of `g++`, `javac` and Kotlin: who can use one, and how it is made and used.

use std::fs;
use std::path::Path;

use super::super::recipe::Recipe;
use crate::cache::{Entry, Key};
use crate::disk::{entries, remove, write_new};
use crate::model::{AtPath, BuildFailure, Result};
use crate::sandbox::Job;
use crate::source::{Source, Sources};
use crate::text::file_name;

const HEADER: &str = "bits/stdc++.h";
const ARCHIVE: &str = "javac.jsa";
const KOTLIN_COMPILER: &str = "K2JVMCompiler";
/// It makes `javac` load the classes that a usual program needs of it.
const JAVA_SAMPLE: &str = r#"import java.io.*; import java.util.*;
    public class Main {
        static class Pair<T> { T first; }
        public static void main(String[] args) throws IOException {
            Map<String, List<Long>> lists = new HashMap<>();
            try (Scanner in = new Scanner(new BufferedReader(new InputStreamReader(System.in)))) {
                for (int i = 0; i < 2; i++) lists.computeIfAbsent("" + i, key -> new ArrayList<>());
                for (List<Long> list : lists.values()) list.sort(Long::compare);
                switch (in.next()) { case "a": break; default: System.out.println(new int[] {1}[0]); }
            }
        }
    }"#;
const KOTLIN_SAMPLE: &str = r#"import java.util.*
    data class Edge(val to: Int, val cost: Long)
    fun main() {
        val (n, m) = readLine()!!.split(" ").map { it.toInt() }
        val edges = Array(n) { mutableListOf<Edge>() }
        val queue = PriorityQueue<Edge>(compareBy { it.cost })
        for (i in 0 until m) when { i % 2 == 0 -> edges[i].add(Edge(i, 1L)); else -> queue += edges[i] }
        while (queue.isNotEmpty()) println("${queue.poll()?.to ?: 0} ${IntArray(n).sum()}")
    }"#;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    /// `bits/stdc++.h`, precompiled.
    Header,
    /// The classes of `javac` itself, parsed and verified.
    ClassArchive,
    /// Those of Kotlin's compiler, which `java` starts.
    KotlinArchive,
}

impl Part {
    /// It goes by the compiler's name, so a user's own row has the part too.
    pub fn of(recipe: &Recipe) -> Option<Self> {
        match file_name(Path::new(recipe.command().tool()?)).as_str() {
            "javac" => Some(Self::ClassArchive),
            "java" if recipe.command().mentions(KOTLIN_COMPILER) => Some(Self::KotlinArchive),
            name if name.contains("g++") && !name.contains("clang") => Some(Self::Header),
            _ => None,
        }
    }

    /// Whether the part would speed up this build, and leave its result as it is.
    pub fn serves(self, recipe: &Recipe, sources: &Sources) -> bool {
        if self != Self::Header {
            return true;
        }
        // With such a flag, a file of the candidate's could stand in for a standard header.
        let may_shadow = sources.files.len() > 1
            && ["-I", "-isystem"].iter().any(|flag| recipe.command().mentions(flag));
        let Some(main) = sources.files.get(&sources.main) else { return false };
        let code = Source::scan(&String::from_utf8_lossy(main), recipe.language).code();
        let first_line = code.lines().next().unwrap_or_default().replace(' ', "");
        let forms = [format!("#include<{HEADER}>"), format!("#include\"{HEADER}\"")];
        !may_shadow && forms.contains(&first_line)
    }

    pub fn key(recipe: &Recipe) -> Key {
        recipe.key.clone().with("shared part")
    }

    /// Makes the compiler use the part in `entry`.
    pub fn apply(self, entry: &Path, job: &mut Job) {
        let out = entry.join("out");
        match self {
            Self::Header => job.arguments.extend(["-isystem".into(), out.into()]),
            _ => self.give_archive("SharedArchiveFile", &out, job),
        }
    }

    fn give_archive(self, option: &str, folder: &Path, job: &mut Job) {
        let lead = if self == Self::ClassArchive { "-J" } else { "" };
        let archive =
            [format!("{lead}-XX:{option}=").into(), folder.join(ARCHIVE).into_os_string()];
        // The JVM goes without an archive that does not fit, and must not say so among the errors.
        job.arguments
            .splice(1..1, [archive.into_iter().collect(), format!("{lead}-Xlog:disable").into()]);
    }

    /// Waits if another judge is making it.
    pub fn make(self, recipe: &Recipe) -> Result<Result<Entry, BuildFailure>> {
        recipe.builder.cache.folder(&Self::key(recipe), |entry| {
            let out = entry.join("out");
            // Errors name this line among the places that a header was included from.
            let header = format!("#line 1 \"<precompiled header>\"\n#include <{HEADER}>\n");
            let (name, source) = match self {
                Self::Header => ("all.hpp", &*header),
                Self::ClassArchive => ("Main.java", JAVA_SAMPLE),
                Self::KotlinArchive => ("main.kt", KOTLIN_SAMPLE),
            };
            let mut job = sample_job(recipe, entry, name, source)?;
            match self {
                Self::Header => job.arguments.push("-c".into()),
                _ => self.give_archive("ArchiveClassesAtExit", &out, &mut job),
            }
            let built = recipe.run_compiler(job, entry)?;
            if let (Ok(_), Self::Header, [made]) = (&built, self, &entries(&out)?[..]) {
                // g++ looks here for the header itself when a program includes it a second time.
                write_new(&out.join(HEADER), format!("#include_next <{HEADER}>\n").as_bytes())?;
                fs::rename(made, out.join(format!("{HEADER}.gch"))).at_path("move", made)?;
            }
            Ok(built.map(drop))
        })
    }
}

/// Lays out a source of the judge's own in `entry`, and gives the job that builds it.
pub fn sample_job(recipe: &Recipe, entry: &Path, name: &str, source: &str) -> Result<Job> {
    let (file, out) = (entry.join("src").join(name), entry.join("out"));
    remove(&file).at_path("remove", &file)?;
    write_new(&file, source.as_bytes())?;
    fs::create_dir_all(&out).at_path("create", &out)?;
    Ok(recipe.job(entry, recipe.values(entry, name.as_ref(), &[name.into()]), None))
}
