//! Baseline files with any text in them. `PROPTEST_CASES` runs more.

use goldpath_standard::{Baseline, KnownFailure};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const TEXT: &str = r#"(["'\\\n\r\x00\x7f#}]|(?s:.)){0,20}"#;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Default::default() })]

    #[test]
    fn what_is_written_is_read_back(entries in prop::collection::vec((TEXT, TEXT), 0..4)) {
        let mut baseline = Baseline::parse("version = 1")?;
        let failure = |(path, text)| KnownFailure { rule: "a.b".into(), path, text };
        baseline.failures = entries.into_iter().map(failure).collect();
        for text in [baseline.text(), baseline.text().replace('\n', "\r\n")] {
            prop_assert_eq!(&Baseline::parse(&text)?.failures, &baseline.failures);
        }
    }
}
