//! Downloads that are run with no check in between.

use goldpath_document::List;
use goldpath_tree::{paths, wildcard_matches};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::command::CommandLists;
use super::fetch::Downloader;
use super::found::{Hazard, Hazards};
use super::layout::{
    archive_stem, destination_of, is_for_a_platform, is_for_programs, is_for_software,
    is_put_on_the_path, lines_from, makes_executable, programs_in,
};
use super::sources::{
    Place, Sources, cloned_by, is_a_repository, is_in_a_release, is_pushed_to, picks_a_commit,
};
use super::unchecked::{Download, Unchecked};
use crate::pipeline::call::PICKS_A_TASK;
use crate::pipeline::model::{Pipelines, Reach, Run, RunKind};
use crate::pipeline::trigger::Triggers;
use crate::pipeline::unknown::{UNKNOWN, is_known};

/// Whose commands are looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Within {
    /// Those of CI, with all that they lead to.
    #[default]
    Ci,
    /// Those of every stage of each Dockerfile that the filters select.
    Dockerfiles,
}

/// A download is run, made executable or installed, with no check in between.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct RunsDownload {
    pub downloaders: List<Downloader>,
    /// Commands that copy a repository, whose code is then a download until a commit is checked out or compared.
    /// One that is among the `runners` too runs it at once.
    pub cloners: List<String>,
    /// Programs that run their input, or the file or text that they are given.
    pub interpreters: List<String>,
    /// Commands that run or install any file that they name.
    pub installers: List<String>,
    /// Commands that print what they read.
    pub filters: List<String>,
    /// Commands that unpack an archive.
    pub unpackers: List<String>,
    /// Globs, in lower case, on the names of archives and packages that hold programs. To unpack one is to install it.
    /// One with a `/` is matched against the whole address.
    pub programs: List<String>,
    /// Globs, in lower case, on the names of executables and of files that another program loads. To save one is to install it.
    pub libraries: List<String>,
    /// Globs, in lower case, on the names of files that are only read, whatever is given them.
    pub documents: List<String>,
    /// Commands that build or install the sources that were just unpacked.
    pub builders: List<String>,
    /// Commands that run the code of the folder that they work in or are given.
    pub runners: List<String>,
    /// Commands that check a sum or a signature.
    pub checks: List<String>,
    /// Commands that print a sum, which is a check when the script reads it.
    pub sums: List<String>,
}

/// Which of the lists have a command.
#[derive(Clone, Copy)]
struct Listed {
    clones: bool,
    interprets: bool,
    installs: bool,
    filters: bool,
    unpacks: bool,
    builds: bool,
    runs_code: bool,
    checks: bool,
    sums: bool,
}

impl RunsDownload {
    fn lists(&self) -> impl Fn(&Run) -> Listed {
        let lists = CommandLists::of([
            &self.cloners,
            &self.interpreters,
            &self.installers,
            &self.filters,
            &self.unpackers,
            &self.builders,
            &self.runners,
            &self.checks,
            &self.sums,
        ]);
        move |run| {
            let [clones, interprets, installs, filters, unpacks, builds, runs_code, checks, sums] =
                lists.with(run);
            Listed {
                clones,
                interprets,
                installs,
                filters,
                unpacks,
                builds,
                runs_code,
                checks,
                sums,
            }
        }
    }

    pub fn find(&self, pipelines: &Pipelines) -> Hazards {
        let (runs, mut hazards) = (&pipelines.runs, Hazards::default());
        let (mut found, listed, mut start) = (Vec::new(), self.lists(), 0);
        let tools: Vec<_> =
            self.downloaders.iter().flat_map(|it| it.tool.iter().cloned()).collect();
        let fetchers = CommandLists::of([&tools]);
        for job in runs.chunk_by(Run::shares_job_with) {
            // A skipped step checks nothing. A job that only other repositories start counts whole.
            let is_live = |run: &Run| run.triggers() != Triggers::NEVER;
            let (is_started, mut unchecked) = (job.iter().any(is_live), Unchecked::default());
            for (at, run) in (start..).zip(job).filter(|(_, run)| is_live(run) || !is_started) {
                let is_it = |it: &&Downloader| CommandLists::of([&it.tool]).with(run) == [true];
                let [fetches] = fetchers.with(run);
                if fetches && let Some(downloader) = self.downloaders.iter().find(is_it) {
                    self.take_fetch(downloader, run, at, &mut unchecked);
                } else if run.kind == RunKind::Command {
                    let download = self.take(runs, at, listed(run), &mut unchecked);
                    found.extend(download.and_then(|it| unchecked.hazard(it, run, runs)));
                }
            }
            found.extend(self.installed(unchecked, runs));
            start += job.len();
        }
        for (download, hazard) in found {
            // A branch may be taken, and so counts. Of all the tasks that a value could name, few are meant.
            match runs[download].guessed().filter(|it| it.reason == PICKS_A_TASK) {
                Some(doubt) => hazards.doubts.push((hazard.files, doubt)),
                None => hazards.found.push(hazard),
            }
        }
        let downloads = |word: &String| tools.iter().any(|it| it.eq_ignore_ascii_case(word));
        let open = pipelines.doubts.iter().filter(|doubt| match &doubt.reach {
            Reach::Program(clues) => doubt.is_unread && clues.words.iter().any(downloads),
            _ => doubt.is_unread,
        });
        hazards.doubts.extend(open.map(|it| (it.files(), it.problem.clone())));
        hazards
    }

    /// At a job's end, since a check may also come after the unpacking.
    fn installed(&self, mut unchecked: Unchecked, runs: &[Run]) -> Vec<(Download, Hazard)> {
        let mut users = std::mem::take(&mut unchecked.unpackers);
        users.retain(|&download, &mut at| {
            let address = unchecked.addresses.get(&download).map(String::as_str);
            unchecked.names_of(download).chain(address).any(|it| self.holds_programs(it))
                || is_for_a_platform(&runs[download])
                || is_put_on_the_path(&runs[at])
                || runs[at]
                    .arguments
                    .words()
                    .iter()
                    .any(|it| is_for_software(it.trim_start_matches("--directory=")))
        });
        users.append(&mut unchecked.installers);
        let users = users.into_iter();
        users.filter_map(|(download, at)| unchecked.hazard(download, &runs[at], runs)).collect()
    }

    fn is_installed_at(&self, path: &str) -> bool {
        is_for_programs(path) && paths::has_extension(path, &["", "sh"])
            || is_named(path, &self.libraries)
    }

    /// `rpm -i ADDRESS` and `deno run ADDRESS` download what they install or run.
    fn installed_address<'r>(&self, run: &'r Run, listed: Listed) -> Option<&'r str> {
        (listed.installs || listed.interprets || listed.runs_code).then_some(())?;
        let is_an_address = |it: &&str| it.starts_with("https://") || it.starts_with("http://");
        let handed_on = run.wiring.handed_on.iter().map(String::as_str);
        let mut addresses = run.arguments.operands().chain(handed_on).filter(is_an_address);
        let given = addresses.find(|it| {
            self.holds_programs(it) && listed.installs || script_of(run) == *it && listed.interprets
        });
        let started = run.wiring.handed_on.first().map(String::as_str).filter(is_an_address);
        given.or(started.filter(|_| listed.runs_code))
    }

    fn holds_programs(&self, path: &str) -> bool {
        let path = path.to_lowercase();
        let part = |glob: &str| if glob.contains('/') { &path } else { paths::name(&path) };
        self.programs.iter().any(|it| wildcard_matches(it, part(it)))
    }

    /// Notes what a command that is no downloader does with downloads, and gives the one that it runs.
    fn take(
        &self,
        runs: &[Run],
        at: usize,
        listed: Listed,
        unchecked: &mut Unchecked,
    ) -> Option<Download> {
        let run = &runs[at];
        if listed.clones {
            let (address, place) = cloned_by(run).filter(|it| !is_pushed_to(runs, at, &it.1))?;
            unchecked.addresses.insert(at, address.into());
            keep_sources(unchecked, at, Sources { at, place });
            listed.runs_code.then_some(at)
        } else if let Some(address) = self.installed_address(run, listed) {
            unchecked.addresses.insert(at, address.into());
            Some(at)
        } else if let Some(address) = printed_address(run) {
            unchecked.put(at, None, at);
            unchecked.addresses.insert(at, address.into());
            None
        } else if unchecked.addresses.is_empty() {
            None
        } else {
            self.name_the_nameless(run, listed, unchecked);
            self.take_use(runs, at, listed, unchecked)
        }
    }

    fn take_fetch(&self, downloader: &Downloader, run: &Run, at: usize, unchecked: &mut Unchecked) {
        let fetch = downloader.read(run.arguments.words(), run.wiring.piped.is_some());
        let Some(fetch) = fetch.filter(|_| !self.is_checked_in_powershell(run)) else { return };
        if fetch.files.is_empty() {
            unchecked.put(at, run.wiring.output.as_ref(), at);
        }
        fetch.files.iter().for_each(|file| unchecked.put(at, Some(file), at));
        let mut saved =
            fetch.files.iter().chain(&run.wiring.output).filter(|it| *it != "/dev/null");
        if let Some(file) = fetch.files.first().filter(|_| is_a_repository(&fetch.address)) {
            let place = if is_a_repository(file) { Place::Here } else { Place::at(file) };
            keep_sources(unchecked, at, Sources { at, place });
        } else if saved.any(|it| {
            self.is_installed_at(it)
                || is_named(&fetch.address, &self.libraries) && !is_named(it, &self.documents)
        }) {
            unchecked.installers.insert(at, at);
        }
        unchecked.nameless = fetch.is_nameless.then_some(at).or(unchecked.nameless);
        unchecked.addresses.insert(at, fetch.address);
    }

    /// A cmdlet stands in an expression, which is no run, so the lines after the download tell.
    fn is_checked_in_powershell(&self, fetch: &Run) -> bool {
        let all = self.checks.iter().flat_map(|it| it.split('|'));
        let cmdlets = all.filter(|it| it.starts_with(char::is_uppercase));
        lines_from(fetch)
            .take(12)
            .any(|line| line.contains('(') && cmdlets.clone().any(|it| line.contains(it)))
    }

    /// The first program or package that is put to use is the file that came with a name of the server's.
    fn name_the_nameless(&self, run: &Run, listed: Listed, unchecked: &mut Unchecked) {
        let Some(download) = unchecked.nameless else { return };
        let takes_it = listed.unpacks || listed.installs || makes_executable(run);
        let operands = run.arguments.operands().filter(|_| takes_it);
        let mut names = operands.chain(run.program.strip_prefix("./"));
        if let Some(name) = names.find(|it| self.holds_programs(it)) {
            unchecked.files.entry(paths::name(name).into()).or_insert(download);
            unchecked.nameless = None;
        }
    }

    fn take_use(
        &self,
        runs: &[Run],
        at: usize,
        listed: Listed,
        unchecked: &mut Unchecked,
    ) -> Option<Download> {
        let run = &runs[at];
        let words =
            || run.arguments.words().iter().chain(&run.wiring.handed_on).map(String::as_str);
        let file = |path: &str| unchecked.file(path, run, runs);
        let piped = run.wiring.piped.and_then(|from| unchecked.printed.get(&from).copied());
        let input = piped.or_else(|| file(run.wiring.input.as_ref()?));
        let named = || words().find_map(|it| file(it).filter(|_| !is_named(it, &self.documents)));
        let unpacked = |path: &str| {
            let named = unchecked.unpacked.get(paths::name(path).trim_end_matches(".exe"));
            let mut folders = paths::parent(path).split('/');
            named.or_else(|| folders.find_map(|it| unchecked.folders.get(it))).copied()
        };
        // What comes right after an unpacking, perhaps under `sudo`, is about the archive's files,
        // unless it names a script.
        let just_unpacked = unchecked.unpackers.iter().find(|(_, unpacker)| at <= *unpacker + 2);
        let just_unpacked =
            just_unpacked.filter(|_| !words().any(is_a_script)).map(|(download, _)| *download);
        let is_a_local_file = run.program.starts_with("./");
        if let Some(download) = file(&run.program).or_else(|| unpacked(&run.program)) {
            return Some(download);
        } else if listed.checks {
            unchecked.check(at, runs);
        } else if listed.sums {
            let may_name_one = || words().any(|it| !is_known(it) || file(it).is_some());
            if run.wiring.is_read && (input.is_some() || may_name_one()) {
                unchecked.check(at, runs);
            }
        } else if picks_a_commit(run) {
            let download = unchecked.around(run, runs)?;
            unchecked.addresses.remove(&download);
        } else if listed.builds {
            let last_unpacked = || {
                let (&download, &unpacker) = unchecked.unpackers.last_key_value()?;
                (runs[unpacker].spot.file() == run.spot.file()).then_some(download)
            };
            return named().or_else(|| unchecked.around(run, runs)).or_else(last_unpacked);
        } else if is_a_local_file || listed.runs_code {
            let given = named().filter(|_| listed.installs || &*run.name == "make");
            let is_a_binary = is_a_local_file && !is_a_script(&run.program);
            let from_archive = just_unpacked.filter(|_| is_a_binary || is_in_a_release(run));
            return given.or(from_archive).or_else(|| unchecked.around(run, runs));
        } else if listed.interprets || run.program == UNKNOWN {
            let script = script_of(run);
            let range = run.wiring.substituted.clone();
            let is_last =
                |&from: &usize| runs[range.clone()].iter().all(|it| it.wiring.piped != Some(from));
            let printing =
                range.clone().filter(|from| unchecked.printed.contains_key(from)).find(is_last);
            let substituted = printing.map(|from| unchecked.printed[&from]);
            let is_relative = !script.contains([' ', '/']) && script.contains('.');
            return match script {
                "-" | "/dev/stdin" => input.or(substituted),
                _ if run.program == UNKNOWN => None,
                UNKNOWN => substituted.or_else(|| file(script)),
                _ => file(script)
                    .or_else(|| unpacked(script))
                    .or_else(|| is_relative.then(|| unchecked.around(run, runs))?),
            };
        } else if listed.installs {
            // PowerShell hands an installer its arguments as one text.
            return named().or_else(|| words().any(|it| !is_known(it)).then(|| file(UNKNOWN))?);
        } else if makes_executable(run) {
            let is_recursive = run.arguments.has("-R");
            let in_folder = |path: &str| {
                let folder = path.strip_suffix("/*").or(is_recursive.then_some(path))?;
                let is_for_all = words().any(|it| it.ends_with("+x")) || !is_recursive;
                unchecked.kept_in.get(paths::name(folder)).copied().filter(|_| is_for_all)
            };
            let held = || words().find_map(|it| unpacked(it).or_else(|| in_folder(it)));
            let download = named().or(input).or_else(held).or(just_unpacked)?;
            unchecked.installers.entry(download).or_insert(at);
        } else if listed.unpacks {
            let download = input.or_else(named)?;
            unpack(unchecked, download, run, at);
        } else if listed.filters {
            let download = input.or_else(named)?;
            unchecked.put(at, run.wiring.output.as_ref(), download);
            let operands = || run.arguments.operands().map(|it| it.trim_start_matches("of="));
            if operands().chain(run.wiring.output.as_deref()).any(|it| self.is_installed_at(it)) {
                unchecked.installers.insert(download, at);
            }
            // `tee FILE` writes it, and `gunzip FILE.gz` leaves FILE.
            for name in operands().map(paths::name) {
                if input.is_some() && matches!(&*run.name, "tee" | "dd") {
                    unchecked.files.insert(name.into(), download);
                } else if unchecked.files.contains_key(name) {
                    unchecked.files.insert(paths::stem(name).into(), download);
                }
            }
        } else if let ("mv" | "cp" | "ln", [.., from, to]) = (&*run.name, run.arguments.words()) {
            let Some(download) = file(from) else {
                let folder = || unchecked.folders.get(paths::name(from)).copied();
                let held = unpacked(from).or_else(folder).or(just_unpacked);
                return held.filter(|_| is_for_software(to));
            };
            if self.is_installed_at(to) {
                unchecked.installers.insert(download, at);
            }
            unchecked.files.insert(paths::name(to).into(), download);
        }
        None
    }
}

/// A program outside the table whose output is read, and that is given only an address, fetches that.
fn printed_address(run: &Run) -> Option<&str> {
    let is_piped_on = run.tool.is_none() && run.wiring.is_read && run.wiring.output.is_none();
    let mut operands = run.arguments.operands().filter(|_| is_piped_on);
    operands.next().filter(|it| it.starts_with("https://") && operands.next().is_none())
}

/// Of the kind that repositories commit.
fn is_a_script(path: &str) -> bool {
    paths::has_extension(path, &["sh", "ps1", "py"])
        || path.ends_with("gradlew")
        || path.ends_with("mvnw")
}

fn is_named(path: &str, globs: &[String]) -> bool {
    let name = paths::name(path).to_lowercase();
    globs.iter().any(|it| wildcard_matches(it, &name))
}

fn keep_sources(unchecked: &mut Unchecked, download: Download, sources: Sources) {
    if let Place::Folder(name) = &sources.place {
        unchecked.folders.insert(name.clone(), download);
    }
    unchecked.sources.insert(download, sources);
}

fn unpack(unchecked: &mut Unchecked, download: Download, unpacker: &Run, at: usize) {
    let names = unchecked.names_of(download).flat_map(programs_in).map(|it| (it, download));
    unchecked.unpacked.extend(names.collect::<Vec<_>>());
    let stems = unchecked.names_of(download).filter_map(archive_stem);
    let folders: Vec<_> = stems.chain(destination_of(unpacker)).map(String::from).collect();
    let place = match destination_of(unpacker) {
        None if unpacker.arguments.has("--strip*") && !unpacker.arguments.has("-C") => Place::Here,
        _ => Place::at(folders.last().map_or(UNKNOWN, String::as_str)),
    };
    unchecked.folders.extend(folders.into_iter().map(|it| (it, download)));
    unchecked.sources.insert(download, Sources { at, place });
    unchecked.unpackers.insert(download, at);
}

/// The file or text that an interpreter runs, or `-` for its input.
fn script_of(run: &Run) -> &str {
    let is_told_to_read =
        |word: &String| word.starts_with('-') && !word.starts_with("--") && word.contains('s');
    if &*run.name == "sh" && run.arguments.words().iter().any(is_told_to_read) {
        return "-";
    }
    let mut inline = run.arguments.values(&["-c", "-e", "--eval", "-Command"]);
    inline.extend(run.arguments.words().iter().filter_map(|it| it.strip_prefix("-m")));
    let handed_on = run.wiring.handed_on.iter().map(String::as_str);
    let handed_on = handed_on.filter(|it| *it == "-" || !it.starts_with('-') && *it != "pipefail");
    inline.into_iter().chain(run.arguments.operands()).chain(handed_on).next().unwrap_or("-")
}
