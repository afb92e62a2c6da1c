//! Values that are checked while a file is decoded, so that the error points at their line.

use schemars::JsonSchema;
use serde::Deserialize;

use super::version::split_version;

/// Lower-case words joined by `-` or `.`.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = "^[a-z0-9]+(?:[.-][a-z0-9]+)*$"))]
pub(crate) struct Identifier(pub String);

impl TryFrom<String> for Identifier {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        if id.split(['.', '-']).all(is_lower_case_word) {
            Ok(Self(id))
        } else {
            Err(format!(
                "`{id}` is not an id: use lower-case letters and digits, joined by `-` or `.`"
            ))
        }
    }
}

fn is_lower_case_word(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// Whether a policy, recipe or gate can have this name.
pub(crate) fn is_reference_name(name: &str) -> bool {
    !name.is_empty() && name.split('-').all(|word| word.is_empty() || is_lower_case_word(word))
}

/// Three numbers, such as `1.0.0`.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = r"^[0-9]+\.[0-9]+\.[0-9]+$"))]
pub(crate) struct Version(pub String);

impl TryFrom<String> for Version {
    type Error = String;

    fn try_from(version: String) -> Result<Self, String> {
        let is_number =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if version.split('.').count() == 3 && version.split('.').all(is_number) {
            Ok(Self(version))
        } else {
            Err(format!("`{version}` is not a version: use three numbers, such as 1.0.0"))
        }
    }
}

/// A profile's id for its newest version, or `ID@VERSION`.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = r"^[a-z0-9]+(?:[.-][a-z0-9]+)*(?:@[0-9]+\.[0-9]+\.[0-9]+)?$"))]
pub(crate) struct ProfileName(pub String);

impl TryFrom<String> for ProfileName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let (id, version) = split_version(&name);
        Identifier::try_from(id.to_owned())?;
        version.map(|version| Version::try_from(version.to_owned())).transpose()?;
        Ok(Self(name))
    }
}

/// Text that is not empty.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("minLength" = 1))]
pub(crate) struct Text(pub String);

impl TryFrom<String> for Text {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.is_empty() { Err("this text must not be empty") } else { Ok(Self(text)) }
    }
}

/// Letters, digits, `-`, `_` and `.`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = "^[A-Za-z0-9._-]+$"))]
pub(crate) struct SignalName(pub String);

impl TryFrom<String> for SignalName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if !name.is_empty()
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte))
        {
            Ok(Self(name))
        } else {
            Err(format!("`{name}` cannot name a signal: use letters, digits, `-`, `_` and `.`"))
        }
    }
}

/// A list of texts in which none repeats.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(try_from = "Vec<Text>")]
#[schemars(extend("uniqueItems" = true))]
pub(crate) struct Distinct(pub Vec<String>);

impl TryFrom<Vec<Text>> for Distinct {
    type Error = String;

    fn try_from(texts: Vec<Text>) -> Result<Self, String> {
        let mut list = Vec::new();
        for Text(text) in texts {
            if list.contains(&text) {
                return Err(format!("`{text}` is listed twice"));
            }
            list.push(text);
        }
        Ok(Self(list))
    }
}

/// The name of a policy, recipe or gate: lower-case letters, digits and `-`.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(extend("pattern" = "^[a-z0-9-]+$"))]
pub(crate) struct ReferenceName(pub String);

impl TryFrom<String> for ReferenceName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if is_reference_name(&name) {
            Ok(Self(name))
        } else {
            Err(format!(
                "`{name}` cannot name a policy, recipe or gate: use lower-case letters, digits and `-`"
            ))
        }
    }
}
