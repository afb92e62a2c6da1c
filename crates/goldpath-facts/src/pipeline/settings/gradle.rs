//! What a Gradle build script says about every run of its tests.

use goldpath_tree::paths;

use crate::ecosystem::each_gradle_statement;
use crate::pipeline::reader::Reader;

const SCRIPTS: [&str; 2] = ["build.gradle", "build.gradle.kts"];
/// The heads of blocks that configure the task `test`, as [`bare`] gives them.
const TEST_BLOCKS: [&str; 4] = ["test", "namedtest", "namedTesttest", "withTypeTest"];

/// Whether the script in a folder lets the task `test` of each of its projects succeed with failed tests.
pub fn ignores_failed_tests(reader: &mut Reader<'_>, folder: &str) -> bool {
    let Some(script) = SCRIPTS.iter().find_map(|it| reader.find(folder, it)) else { return false };
    *reader.once(("ignoreFailures", script), |reader| {
        let inventory = reader.inventory;
        let Ok(Some(outer)) = inventory.with_text(script, block_around_the_switch) else {
            return false;
        };
        let below = inventory.files_below(paths::parent(reader.path(script)));
        let mut others =
            below.filter(|&it| it != script && SCRIPTS.contains(&paths::name(reader.path(it))));
        let leaves_it =
            |it| inventory.with_text(it, |text| text.contains("gnoreFailures")) == Ok(false);
        match outer.as_str() {
            "allprojects" | "subprojects" => others.all(leaves_it),
            "" => others.next().is_none(),
            _ => false,
        }
    })
}

/// The heads of the blocks around a block for `test` that sets `ignoreFailures`, run together.
fn block_around_the_switch(text: &str) -> Option<String> {
    if !text.contains("gnoreFailures") {
        return None;
    }
    let (mut heads, mut found) = (Vec::<String>::new(), None);
    each_gradle_statement(text, |bytes, closer| {
        let statement = bare(&text[bytes]);
        if ["ignoreFailurestrue", "setIgnoreFailurestrue"].contains(&&*statement)
            && let Some((own, outer)) = heads.split_last()
            && TEST_BLOCKS.contains(&own.as_str())
        {
            found.get_or_insert_with(|| outer.concat());
        }
        match closer {
            b'{' => heads.push(statement),
            b'}' => drop(heads.pop()),
            _ => {}
        }
    });
    found
}

/// Groovy and Kotlin write the same with other punctuation.
fn bare(code: &str) -> String {
    let words = code.split(|c: char| !c.is_alphanumeric() && c != '!');
    words.filter(|it| !["tasks", "configure", "configureEach", "all"].contains(it)).collect()
}
