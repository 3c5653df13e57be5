//! Why a question gets no answer. The kinds differ in what a sweep does with them.

use crate::condition::Located;
use crate::exact::TooBig;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The flags do not make a question.
    #[error("{0}")]
    Invalid(String),
    /// These values cannot be together. A sweep leaves the row out and goes on.
    #[error("{0}")]
    Impossible(String),
    #[error(transparent)]
    Condition(#[from] Box<Located>),
    #[error(transparent)]
    TooBig(#[from] TooBig),
}

/// Returns an [`Error::Invalid`] with a formatted message.
macro_rules! invalid {
    ($($message:tt)*) => {
        return Err($crate::question::Error::Invalid(format!($($message)*)))
    };
}

/// Returns an [`Error::Impossible`] with a formatted message.
macro_rules! impossible {
    ($($message:tt)*) => {
        return Err($crate::question::Error::Impossible(format!($($message)*)))
    };
}

pub(super) use {impossible, invalid};
