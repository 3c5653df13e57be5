//! Exact counts against plain enumeration.

mod conditions;
mod mulligans;
mod routes;
mod values;
