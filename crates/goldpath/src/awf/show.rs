//! `show`: one recipe, its procedure, or its documentation.

use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use goldpath_contract::awf::{AgentId, AgentSupport, DocumentationOpen, Recipe};
use goldpath_workflow::recipe::Bundle;
use goldpath_workflow::recipe::files::{README, WORKFLOW};

use super::caller::{Caller, Outcome};
use super::catalog;
use super::cli::Show;
use super::failure::{Code, Failure};
use crate::cache;
use crate::output::{BOLD, DIM, PLACE, PLAIN, Page, Reply};

const OPENER: &str = cfg_select! {
    target_os = "macos" => "open",
    windows => "explorer",
    _ => "xdg-open",
};
/// An opener that is still running after this long has become the viewer.
const OPENER_PATIENCE: Duration = Duration::from_secs(3);

pub fn show(caller: &Caller, arguments: &Show) -> Outcome {
    let bundle = catalog::bundle(&arguments.id)?;
    if arguments.raw {
        return Ok(Reply::exit(0).document(bundle.file(WORKFLOW)));
    }
    if !arguments.location && !arguments.open {
        let recipe = crate::wire::recipe(&bundle);
        return Ok(caller
            .answer(0, &recipe, |page| render(page, &recipe, arguments.agent, &caller.program)));
    }
    let path = documentation(&bundle).map_err(|error| {
        let message =
            format!("The documentation of {} cannot be put on disk: {error}.", arguments.id);
        Failure::new(
            Code::of_io(&error),
            message,
            "Set XDG_CACHE_HOME to a writable folder, or use --raw.",
        )
    })?;
    let opened = arguments.open && open(&path).unwrap_or(false);
    let result =
        DocumentationOpen { schema_version: 1, target: path.display().to_string(), opened };
    Ok(caller.answer(0, &result, |page| {
        let lead = match (arguments.open, opened) {
            (false, _) => String::new(),
            (true, true) => "Opened ".into(),
            (true, false) => format!("{OPENER} did not open it. The documentation is in "),
        };
        page.line(&[(PLAIN, &lead), (PLACE, &result.target)]);
    }))
}

/// The bundle's README. A built-in bundle is copied out whole, so that its links work.
fn documentation(bundle: &Bundle) -> io::Result<PathBuf> {
    if let Some(folder) = &bundle.folder {
        return std::path::absolute(folder.join(README));
    }
    let store = |name: &str| {
        cache::store(&format!("recipes/{}/{name}", bundle.recipe.id), bundle.file(name).as_bytes())
    };
    bundle.files.keys().try_for_each(|name| store(name).map(drop))?;
    store(README)
}

fn open(path: &Path) -> io::Result<bool> {
    let mut opener = Command::new(OPENER)
        .arg(path)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let start = Instant::now();
    while start.elapsed() < OPENER_PATIENCE {
        if let Some(status) = opener.try_wait()? {
            // Explorer exits 1 even when it has opened the file.
            return Ok(status.success() || cfg!(windows));
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(true)
}

fn render(page: &mut Page, recipe: &Recipe, agent: Option<AgentId>, program: &str) {
    let Recipe { metadata: it, agents, verification } = recipe;
    page.line(&[(BOLD, &it.title), (DIM, &format!("  {} {}", it.id, it.version))]);
    page.paragraph(&[], (PLAIN, &it.summary));
    page.blank();
    let stages = format!(
        "installation {}, execution {}, outcome {}",
        verification.installation.status,
        verification.execution.status,
        verification.outcome.status
    );
    let destructive = if it.safety.destructive { ", destructive" } else { "" };
    let facts = [
        ("Category", format!("{} ({})", it.category, it.tags.join(", "))),
        (
            "Run",
            format!("{}, {}, about {}", it.execution_mode, it.difficulty, it.estimated_duration),
        ),
        ("Risk", format!("{}{destructive}", it.risk_level)),
        ("Needs", it.agent_requirements.capabilities.join(", ")),
        ("Evidence", stages),
    ];
    page.table(&facts.map(|(label, text)| [(DIM, label.to_owned()), (PLAIN, text)]));
    let sections = [
        ("Required inputs", &it.inputs.required),
        ("Optional inputs", &it.inputs.optional),
        ("Prerequisites", &it.prerequisites),
        ("Outputs", &it.outputs),
        ("Needs a person's approval", &it.safety.requires_human_approval),
        ("Forbidden", &it.safety.forbidden_actions),
    ];
    for (title, items) in sections.into_iter().filter(|(_, items)| !items.is_empty()) {
        page.heading(title);
        items.iter().for_each(|item| page.paragraph(&[(DIM, "  - ")], (PLAIN, item)));
    }
    page.heading("Agents");
    let row = |(id, support): (&AgentId, &AgentSupport)| {
        let (compatibility, capabilities) =
            (support.bundle_compatibility, support.capability_status);
        let limitations = support.limitations.join(" ");
        [
            (PLAIN, id.to_string()),
            (DIM, format!("{compatibility}; capabilities {capabilities}. {limitations}")),
        ]
    };
    let shown = agents.iter().filter(|(id, _)| agent.is_none_or(|agent| agent == **id));
    page.table(&shown.map(row).collect::<Vec<_>>());
    page.blank();
    let agent = agent.map(|agent| format!(" --agent {agent}")).unwrap_or_default();
    page.line(&[(DIM, "Install it with "), (BOLD, &format!("{program} install {}{agent}", it.id))]);
}
