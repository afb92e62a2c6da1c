//! What can be told from a repository's address alone.

/// `scheme://…`, or `user@host:path` as scp writes it.
pub fn is_url(word: &str) -> bool {
    word.contains("://")
        || word.split_once(':').is_some_and(|(host, _)| host.contains('@') && !host.contains('/'))
}

/// Over HTTP a user name alone is often a token.
pub fn has_credentials(url: &str) -> bool {
    let Some((scheme, rest)) = url.split_once("://") else { return false };
    let user = rest.split('/').next().and_then(|authority| authority.rsplit_once('@'));
    user.is_some_and(|(user, _)| user.contains(':') || scheme.starts_with("http"))
}
