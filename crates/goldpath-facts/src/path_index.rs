//! Which paths may hold a given text, answered for 64 files at a time.

use std::ops::Range;

use rayon::prelude::*;

use crate::files::{File, FileId};

const BUCKETS: usize = 512;
const FILES_IN_A_BLOCK: usize = u64::BITS as usize;

/// For each block of files and each bucket of three letters in a row, the files whose path has them.
pub struct PathIndex(Vec<[u64; BUCKETS]>);

/// Texts that a path must all hold, in any letter case.
#[derive(Default)]
pub struct Fragments(Vec<u16>);

impl Fragments {
    /// A path is taken to stand between these two.
    pub const START: char = '/';
    pub const END: char = '\n';

    pub fn of<'t>(texts: impl IntoIterator<Item = &'t str>) -> Self {
        Self(texts.into_iter().flat_map(|text| buckets(text.bytes())).collect())
    }
}

impl PathIndex {
    pub(crate) fn of(files: &[File]) -> Self {
        let block = |files: &[File]| {
            let mut holders = [0; BUCKETS];
            for (place, file) in files.iter().enumerate() {
                let [start, end] = [Fragments::START, Fragments::END].map(|it| [it as u8]);
                buckets(start.into_iter().chain(file.path.bytes()).chain(end))
                    .for_each(|bucket| holders[usize::from(bucket)] |= 1 << place);
            }
            holders
        };
        Self(files.par_chunks(FILES_IN_A_BLOCK).map(block).collect())
    }

    /// A file's block, and its bit among the files of that block.
    #[inline]
    pub fn place(file: FileId) -> (usize, u64) {
        (file / FILES_IN_A_BLOCK, 1 << (file % FILES_IN_A_BLOCK))
    }

    /// The files in a range whose bits `chosen` sets for their block.
    pub fn pick_in(
        range: Range<FileId>,
        chosen: impl Fn(usize) -> u64,
    ) -> impl Iterator<Item = FileId> {
        let blocks = range.start / FILES_IN_A_BLOCK..range.end.div_ceil(FILES_IN_A_BLOCK);
        let in_block = move |block| {
            let is_some = |bits: &u64| *bits != 0;
            let without_lowest = move |bits: &u64| Some(bits & (bits - 1)).filter(is_some);
            std::iter::successors(Some(chosen(block)).filter(is_some), without_lowest)
                .map(move |bits| block * FILES_IN_A_BLOCK + bits.trailing_zeros() as usize)
        };
        blocks.flat_map(in_block).filter(move |file| range.contains(file))
    }

    /// The same among files that are in order.
    pub fn pick_among(
        files: &[FileId],
        chosen: impl Fn(usize) -> u64,
    ) -> impl Iterator<Item = FileId> {
        files.chunk_by(|a, b| a / FILES_IN_A_BLOCK == b / FILES_IN_A_BLOCK).flat_map(move |block| {
            let bits = chosen(block[0] / FILES_IN_A_BLOCK);
            let open = if bits == 0 { &[] } else { block };
            open.iter().copied().filter(move |&file| bits & Self::place(file).1 != 0)
        })
    }

    /// Those of a block's files `among` that may hold the fragments. The others surely do not.
    #[inline]
    pub fn narrow(&self, block: usize, among: u64, fragments: &Fragments) -> u64 {
        let holders = &self.0[block];
        let narrowed = |left: u64, bucket: &u16| {
            Some(left & holders[usize::from(*bucket) % BUCKETS]).filter(|left| *left != 0)
        };
        fragments.0.iter().try_fold(among, narrowed).unwrap_or(0)
    }
}

fn buckets(text: impl Iterator<Item = u8>) -> impl Iterator<Item = u16> {
    const GOLDEN_RATIO: u32 = 0x9e37_79b1;
    let mut last_three = 0;
    let bucket = move |byte: u8| {
        last_three = (last_three << 8 | u32::from(byte.to_ascii_lowercase())) & 0xff_ffff;
        (last_three.wrapping_mul(GOLDEN_RATIO) >> (u32::BITS - BUCKETS.ilog2())) as u16
    };
    text.map(bucket).skip(2)
}
