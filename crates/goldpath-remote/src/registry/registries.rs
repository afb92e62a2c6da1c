//! Asks for a tag's manifest, with a token where one is wanted, and hashes it.

use std::time::Duration;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::challenge;
use super::error::ImageError;
use super::http::Client;
use super::image::Image;
use crate::http::{Answer, address};
use crate::memo::Memo;

const PATIENCE: Duration = Duration::from_secs(15);
/// Without the first two, a registry picks one platform's manifest.
const MANIFESTS: &str = "application/vnd.oci.image.index.v1+json, \
    application/vnd.docker.distribution.manifest.list.v2+json, \
    application/vnd.oci.image.manifest.v1+json, \
    application/vnd.docker.distribution.manifest.v2+json";

/// Each image is asked about once.
pub struct Registries {
    client: Client,
    digests: Memo<Result<String, ImageError>>,
}

impl Default for Registries {
    fn default() -> Self {
        Self::with_patience(PATIENCE)
    }
}

impl Registries {
    /// `patience` is the time that one request may take.
    pub fn with_patience(patience: Duration) -> Self {
        Self { client: Client::new(patience), digests: Memo::default() }
    }

    /// `sha256:…` of the image's index, or of its only manifest.
    pub fn digest(&self, name: &str) -> Result<String, ImageError> {
        let bad_name = || ImageError::BadName(name.into());
        let Image { host, path, tag } = Image::parse(name).ok_or_else(bad_name)?;
        let manifest = address::of_registry(&host, &format!("/v2/{path}/manifests/{tag}"));
        let manifest = manifest.ok_or_else(bad_name)?;
        self.digests.get_or(&manifest.to_string(), || {
            let mut answer = self.client.get(&manifest, MANIFESTS, None)?;
            if answer.status == 401
                && let Some(token) = self.token(&answer, &path)?
            {
                answer = self.client.get(&answer.address, MANIFESTS, Some(&token))?;
            }
            match answer.status {
                200 => digest_of(&answer),
                401 | 403 => Err(ImageError::Private(name.into())),
                404 => Err(ImageError::Missing(name.into())),
                status => Err(answer.fault(format!("answers with status {status}"))),
            }
        })
    }

    /// `None` when there is none for a stranger.
    fn token(&self, refusal: &Answer, path: &str) -> Result<Option<String>, ImageError> {
        let mut challenges = refusal.headers("www-authenticate");
        let Some(realm) = challenges.find_map(|it| challenge::token_address(it, path)) else {
            return Ok(None);
        };
        let answer = self.client.get(&refusal.onward(&realm)?, "application/json", None)?;
        if matches!(answer.status, 401 | 403 | 404) {
            return Ok(None);
        }
        let grant: Value = serde_json::from_slice(&answer.body).unwrap_or_default();
        let is_token = |it: &&str| !it.is_empty() && it.bytes().all(|it| it.is_ascii_graphic());
        let token =
            ["token", "access_token"].iter().find_map(|key| grant[key].as_str().filter(is_token));
        token.map(|it| Some(it.into())).ok_or_else(|| answer.fault("gives no token"))
    }
}

fn digest_of(answer: &Answer) -> Result<String, ImageError> {
    let manifest: Value = serde_json::from_slice(&answer.body).unwrap_or_default();
    let has_content = manifest["manifests"].is_array() || manifest["config"].is_object();
    if manifest["schemaVersion"] != 2 || !has_content {
        return Err(answer.fault("answers with something that is no image manifest"));
    }
    let hash = faster_hex::hex_string(&Sha256::digest(&answer.body));
    let digest = format!("sha256:{hash}");
    if answer.headers("docker-content-digest").any(|it| it.starts_with("sha256:") && it != digest) {
        return Err(answer.fault("states a digest that is not the manifest's"));
    }
    Ok(digest)
}
