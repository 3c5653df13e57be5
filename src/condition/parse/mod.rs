//! ```text
//! need       = condition ["given" condition] ["at" CHANCE] ["as" LABEL]
//! value      = sum [window] ["as" LABEL]
//! condition  = all {"or" all}
//! all        = one {"and" one}
//! one        = "not" one | ("(" condition ")" | test) [window]
//! test       = sum comparison | cards | "separate" "(" [INT] cards {"," [INT] cards} ")"
//!            | "cast" "(" (name | COST) {"+" (name | COST)} ")"
//! comparison = (">=" | "<=" | ">" | "<" | "=" | "==" | "!=") sum | "=" INT ".." INT | ":" TEST
//! sum        = term {"+" term}
//! term       = INT | "turn" | [INT "*"] (cards | "unique" "(" cards ")" | function)
//! function   = ("min" | "max") "(" sum {"," sum} ")" | "if" "(" condition ")"
//! cards      = name | "[" name {"," name} "]"
//! name       = WORD | QUOTED | ("type" | "mv" | "color" | "makes") "(" TEXT ")"
//! window     = "by" "turn" INT | "in" ("hand" | "prizes" | "deck" | ("first" | "next") INT | "cards" INT ".." INT)
//! ```
//!
//! `&&`, `||` and `!` are read as `and`, `or` and `not`.

mod sums;

use super::error::{MAX_BYTES, MAX_DEPTH, Problem, SyntaxError};
use super::scan::{Scanner, is_keyword, is_name_char, parse_count_test};
use super::{Condition, CountTest, Name, Relation, Spell, Spells, Term, Window};
use crate::cards::{Cost, Selector};
use crate::counts::{CountError, is_digits, parse_range};
use crate::exact::Fraction;

pub(super) type Parsed<T> = Result<T, SyntaxError>;

/// The fewest digits of a card's id.
const ID_DIGITS: usize = 4;

/// What a flag's text is to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Condition,
    Need,
    Value,
}

#[derive(Debug)]
pub(crate) struct Labelled {
    pub(crate) condition: Condition<Name>,
    pub(crate) given: Option<Condition<Name>>,
    pub(crate) target: Option<Fraction>,
    pub(crate) label: Option<String>,
    /// Where the text ends, without its target and its label.
    pub(crate) end: usize,
}

/// What is left of `land>=2` when the shell has taken `>=2` for a redirection.
pub(crate) fn is_bare_name(text: &str) -> bool {
    !text.trim().is_empty() && text.trim().chars().all(is_name_char)
}

/// With `numeric_names`, as in a `.ydk` list, a long number is a card and not a count.
pub(crate) fn parse(text: &str, form: Form, numeric_names: bool) -> Parsed<Labelled> {
    let mut parser = Parser::new(text, numeric_names)?;
    let condition = if form == Form::Value { parser.value()? } else { parser.condition()? };
    let (mut given, mut target) = (None, None);
    if form == Form::Need && parser.scan.keyword("given") {
        given = Some(parser.condition()?);
    }
    let end = parser.scan.at;
    if form == Form::Need && parser.scan.keyword("at") {
        target = Some(parser.scan.chance()?);
    }
    let label = parser.label()?;
    if !parser.scan.rest().is_empty() {
        return Err(parser.unexpected("'and', 'or' or the end of the condition"));
    }
    Ok(Labelled { condition, given, target, label, end })
}

pub(super) struct Parser<'a> {
    pub(super) scan: Scanner<'a>,
    depth: usize,
    /// The product of the weights on the `min` and `max` that are open.
    weight: u64,
    numeric_names: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, numeric_names: bool) -> Parsed<Self> {
        let scan = Scanner::new(text);
        if text.len() > MAX_BYTES {
            return Err(scan.error(Problem::TooLong));
        }
        Ok(Self { scan, depth: 0, weight: 1, numeric_names })
    }

    /// Whether a number here would be a card's.
    pub(super) fn at_id(&self) -> bool {
        self.numeric_names && self.scan.word().len() >= ID_DIGITS
    }

    fn label(&mut self) -> Parsed<Option<String>> {
        if !self.scan.keyword("as") {
            return Ok(None);
        }
        let label = if self.scan.at_quote() {
            self.scan.quoted()?.0
        } else {
            let rest = self.scan.rest();
            self.scan.take(rest.len());
            rest
        };
        match label.trim() {
            "" => Err(self.scan.error(Problem::Expected("a label after 'as'"))),
            label => Ok(Some(label.into())),
        }
    }

    fn condition(&mut self) -> Parsed<Condition<Name>> {
        let mut any = vec![];
        loop {
            let mut all = vec![self.one()?];
            while self.scan.keyword("and") || self.scan.sign("&&") {
                all.push(self.one()?);
            }
            any.push(Condition::all(all));
            if !(self.scan.keyword("or") || self.scan.sign("||")) {
                return Ok(if any.len() == 1 { any.remove(0) } else { Condition::Any(any) });
            }
        }
    }

    fn one(&mut self) -> Parsed<Condition<Name>> {
        let start = self.scan;
        self.descend(1)?;
        let one = if self.scan.keyword("not") || self.scan.sign("!") {
            Condition::Not(Box::new(self.one()?))
        } else {
            let inner = if self.scan.sign("(") {
                let inner = self.condition()?;
                self.close(start, ")", "'and', 'or' or ')'")?;
                inner
            } else {
                self.test()?
            };
            match self.window()? {
                Some(window) => Condition::Within(Box::new(inner), window),
                None => inner,
            }
        };
        self.depth -= 1;
        Ok(one)
    }

    fn descend(&mut self, levels: usize) -> Parsed<()> {
        if self.depth > MAX_DEPTH {
            return Err(self.scan.error(Problem::TooDeep));
        }
        self.depth += levels;
        Ok(())
    }

    pub(super) fn close(
        &mut self,
        opened: Scanner<'_>,
        sign: &str,
        expected: &'static str,
    ) -> Parsed<()> {
        match (self.scan.sign(sign), self.scan.rest(), sign) {
            (true, ..) => Ok(()),
            (false, "", ")") => Err(opened.error(Problem::Unclosed("parenthesis"))),
            (false, "", _) => Err(opened.error(Problem::Unclosed("bracket"))),
            _ => Err(self.unexpected(expected)),
        }
    }

    fn test(&mut self) -> Parsed<Condition<Name>> {
        let start = self.scan;
        if self.scan.function("separate") {
            return self.roles(start);
        }
        if self.scan.function("cast") {
            let mut spells = vec![self.spell()?];
            while self.scan.sign("+") {
                spells.push(self.spell()?);
            }
            self.close(start, ")", "'+' or ')'")?;
            return Ok(Condition::Cast(Spells::new(spells)));
        }
        let left = self.sum()?;
        if self.scan.sign(":") {
            let expected = "a test such as 1+ (at least), 2- (at most), 2 or 2..4";
            return Ok(self.scan.numeric("+.", expected, parse_count_test)?.of_sum(left));
        }
        let Some(relation) = self.relation()? else {
            return match left[..] {
                [Term::Cards { times: 1, unique: false, .. }] => {
                    Ok(CountTest::AT_LEAST_ONE.of_sum(left))
                }
                [Term::Number(_)] if self.at_name() => Err(start.error(Problem::Advice(
                    "the count goes after the name, as in land>=2, land=2 or land:2+",
                ))),
                _ => Err(self.unexpected("a comparison, such as >= 2")),
            };
        };
        if self.at_range() {
            if relation != Relation::Exactly {
                return Err(self
                    .scan
                    .error(Problem::Advice("a range follows '=', as in land = 2..4")));
            }
            let (low, high) = self.range()?;
            return Ok(Condition::Between(left, low..=high));
        }
        Ok(Condition::Compare(left, relation, self.sum()?))
    }

    fn relation(&mut self) -> Parsed<Option<Relation>> {
        for (wrong, right) in [("=>", ">="), ("=<", "<="), ("<>", "!=")] {
            if self.scan.rest().starts_with(wrong) {
                return Err(SyntaxError {
                    problem: Problem::Spelling(right),
                    span: self.scan.take(2),
                });
            }
        }
        let signs = [
            (">=", Relation::AtLeast),
            ("≥", Relation::AtLeast),
            ("<=", Relation::AtMost),
            ("≤", Relation::AtMost),
            ("==", Relation::Exactly),
            ("!=", Relation::Not),
            ("≠", Relation::Not),
            (">", Relation::More),
            ("<", Relation::Fewer),
            ("=", Relation::Exactly),
        ];
        Ok(signs.into_iter().find(|(sign, _)| self.scan.sign(sign)).map(|(_, relation)| relation))
    }

    fn at_range(&self) -> bool {
        let mut ahead = self.scan;
        self.at_dashed_range() || (ahead.number("").is_ok() && ahead.sign(".."))
    }

    /// `2-4` is one word, which could also have been a name.
    fn at_dashed_range(&self) -> bool {
        self.scan
            .word()
            .split_once('-')
            .is_some_and(|(low, high)| is_digits(low) && is_digits(high))
    }

    fn range(&mut self) -> Parsed<(u64, u64)> {
        const EXPECTED: &str = "a range, such as 2..4";
        if self.at_dashed_range() {
            return Ok(self.scan.numeric("", EXPECTED, parse_range)?.into_inner());
        }
        let start = self.scan.at;
        let low = self.scan.number(EXPECTED)?;
        if !self.scan.sign("..") {
            return Err(self.scan.error(Problem::Expected(EXPECTED)));
        }
        let span = start..self.scan.at + self.scan.word().len();
        match self.scan.number(EXPECTED)? {
            high if high < low => {
                Err(SyntaxError { problem: CountError::Backwards(low, high).into(), span })
            }
            high => Ok((low, high)),
        }
    }

    fn roles(&mut self, opened: Scanner<'_>) -> Parsed<Condition<Name>> {
        let mut roles = vec![];
        while roles.is_empty() || self.scan.sign(",") {
            let mut ahead = self.scan;
            ahead.take(ahead.word().len());
            let counted = is_digits(self.scan.word()) && !ahead.rest().starts_with([',', ')']);
            let wanted = if counted { self.scan.number("a count")? } else { 1 };
            roles.push((wanted, self.cards()?));
        }
        self.close(opened, ")", "',' or ')'")?;
        Ok(Condition::Separate(roles))
    }

    /// What stands before the closing parenthesis. It needs no quotes, as nothing else goes there.
    fn argument(&mut self, opened: Scanner<'_>) -> Parsed<Name> {
        let argument = self.text_before(')')?;
        self.close(opened, ")", "')'")?;
        Ok(argument)
    }

    /// A quoted text, or all up to a sign or a closing parenthesis. It may start with that sign, as
    /// the name of +2 Mace does.
    fn text_before(&mut self, sign: char) -> Parsed<Name> {
        let (text, span) = if self.scan.at_quote() {
            self.scan.quoted()?
        } else {
            let rest = self.scan.rest();
            let mut ends = rest.match_indices([sign, ')', '"', '“', '”', '„']);
            let end = ends.find(|&(at, found)| at > 0 || found == ")");
            let text = rest[..end.map_or(rest.len(), |(at, _)| at)].trim_end();
            (text, self.scan.take(text.len()))
        };
        if text.trim().is_empty() {
            return Err(self.scan.error(Problem::Expected("a name or a value")));
        }
        Ok(Name { text: text.into(), span })
    }

    fn spell(&mut self) -> Parsed<Spell> {
        let is_quoted = self.scan.at_quote();
        let written = self.text_before('+')?;
        // `1BB` is a cost too, but `Bug` is a name.
        let is_cost = !is_quoted
            && (written.text.starts_with('{') || !written.text.contains(char::is_lowercase));
        match Cost::parse(&written.text).filter(|_| is_cost) {
            Some(cost) => Ok(Spell { card: None, cost: Some(cost) }),
            None if is_cost && written.text.starts_with('{') => Err(SyntaxError {
                problem: Problem::Expected(
                    "a cost such as {1}{B}{B}, with W, U, B, R, G, C, X and numbers",
                ),
                span: written.span,
            }),
            None => Ok(Spell { card: Some(written), cost: None }),
        }
    }

    pub(super) fn cards(&mut self) -> Parsed<Vec<Name>> {
        let start = self.scan;
        if !self.scan.sign("[") {
            return Ok(vec![self.name()?]);
        }
        let mut names = vec![self.name()?];
        while self.scan.sign(",") {
            names.push(self.name()?);
        }
        self.close(start, "]", "',' or ']'")?;
        Ok(names)
    }

    fn at_name(&self) -> bool {
        let word = self.scan.word();
        self.scan.at_quote() || !(word.is_empty() || is_keyword(word))
    }

    pub(super) fn name(&mut self) -> Parsed<Name> {
        let start = self.scan;
        if let Some(function) = Selector::FUNCTIONS.iter().find(|name| self.scan.function(name)) {
            let argument = self.argument(start)?;
            return Ok(Name {
                text: format!("{function}({})", argument.text),
                span: argument.span,
            });
        }
        let word = self.scan.word();
        let (text, span) = if self.scan.at_quote() {
            self.scan.quoted()?
        } else if is_keyword(word) {
            return Err(self.scan.error(Problem::Keyword(word.into())));
        } else if word.is_empty() {
            return Err(self.unexpected("a name or a number"));
        } else {
            (word, self.scan.take(word.len()))
        };
        if text.trim().is_empty() {
            return Err(SyntaxError {
                problem: Problem::Expected("a name between the quotes"),
                span,
            });
        }
        Ok(Name { text: text.into(), span })
    }

    fn window(&mut self) -> Parsed<Option<Window>> {
        let scan = &mut self.scan;
        if scan.keyword("by") {
            if !scan.keyword("turn") {
                return Err(scan.error(Problem::Expected("'turn', as in 'by turn 3'")));
            }
            return Ok(Some(Window::ByTurn(scan.number("a turn's number, as in 'by turn 3'")?)));
        }
        if !scan.keyword("in") {
            return Ok(None);
        }
        Ok(Some(if scan.keyword("hand") {
            Window::Hand
        } else if scan.keyword("prizes") {
            Window::Prizes
        } else if scan.keyword("deck") || scan.keyword("library") {
            Window::Deck
        } else if scan.keyword("first") {
            Window::First(scan.number("a number of cards, as in 'in first 10'")?)
        } else if scan.keyword("next") {
            Window::Next(scan.number("a number of cards, as in 'in next 6'")?)
        } else if scan.keyword("cards") {
            let start = *scan;
            match self.range()? {
                (0, _) => return Err(start.error(Problem::Advice("places count from 1"))),
                (first, last) => Window::Cards(first, last),
            }
        } else {
            return Err(scan.error(Problem::Expected(
                "'hand', 'prizes', 'deck', 'first 10', 'next 6' or 'cards 8..12'",
            )));
        }))
    }

    /// Says how to write what the user probably meant, or else what was expected.
    fn unexpected(&self, expected: &'static str) -> SyntaxError {
        let word = self.scan.word().to_lowercase();
        self.scan.error(match (self.scan.rest().chars().next(), word.as_str()) {
            (Some('&'), _) => Problem::Spelling("and"),
            (Some('|'), _) => Problem::Spelling("or"),
            (Some('-'), _) => Problem::Advice("there is no subtraction: add it to the other side"),
            (Some('*'), _) => Problem::Advice("a weight goes before its name, as in 2*land"),
            (Some('\''), _) => Problem::Advice("a name with spaces or signs goes in double quotes"),
            (Some('.' | '/'), _) => Problem::Advice(
                "counts and weights are whole numbers (for 0.5*a + b, write a + 2*b), and a \
                 group goes by one name: red, not land.red",
            ),
            (_, "by" | "in") => Problem::Advice("a test has one window, which comes after it"),
            (_, "prized" | "prize" | "prizes") => Problem::Spelling("in prizes"),
            (_, "on" | "turn") => Problem::Advice("a deadline is written 'by turn 3'"),
            (_, "given" | "at") => Problem::Advice(
                "only a need takes 'given' and 'at', in this order: a given b at 90% as \
                 LABEL; the flags --given and --target serve any question",
            ),
            _ if self.at_name() => Problem::Advice(
                "expected 'and' or 'or' before this; a count follows its name, as in land:2..4, and \
                 a name with spaces goes in double quotes, as in \"Lightning Bolt\"",
            ),
            _ => Problem::Expected(expected),
        })
    }
}
