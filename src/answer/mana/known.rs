//! Chances that many rows share, remembered for all threads.

use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::fault::Result;
use crate::figure::Figure;

const MOST_KNOWN: usize = 100_000;

pub(super) struct Known<K>(Mutex<FxHashMap<K, Figure>>);

impl<K: Eq + Hash> Known<K> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    /// Two threads may both count a chance that neither has finished.
    pub(super) fn or_count(
        &self,
        key: K,
        count: impl FnOnce() -> Result<Figure>,
    ) -> Result<Figure> {
        if let Some(chance) = self.all().get(&key) {
            return Ok(chance.clone());
        }
        let (chance, mut all) = (count()?, self.all());
        if all.len() == MOST_KNOWN {
            all.clear();
        }
        all.insert(key, chance.clone());
        Ok(chance)
    }

    fn all(&self) -> MutexGuard<'_, FxHashMap<K, Figure>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
