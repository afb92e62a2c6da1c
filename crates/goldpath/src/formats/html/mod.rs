//! Pages that are one file and load nothing. Their templates, styles and script are in `page/`.

mod fleet;
mod report;

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub use fleet::fleet;
pub use report::report;

struct Page {
    template: &'static str,
    style: &'static str,
    script: Option<&'static str>,
}

impl Page {
    fn render(&self, mut context: Value) -> String {
        let style = [include_str!("page/base.css"), self.style].concat();
        let policy = format!(
            "default-src 'none'; base-uri 'none'; form-action 'none'; style-src {}; script-src {}",
            hash_source(&style),
            self.script.map_or("'none'".into(), hash_source),
        );
        context["page"] = json!({"policy": policy, "style": style, "script": self.script});
        // A name that ends in `.html` turns escaping on.
        let mut templates = Environment::new();
        templates
            .add_template("base.html", include_str!("page/base.html"))
            .and_then(|()| templates.render_named_str("page.html", self.template, Serde(context)))
            .expect("the built-in templates fit the wire types")
    }
}

/// What lets exactly this inline text through a Content-Security-Policy.
fn hash_source(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(text)))
}
