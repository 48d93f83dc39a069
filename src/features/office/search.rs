//! Finds a task or a page by the words that a secretary would use for it.

/// The words that say nothing about which task is meant.
const FILLER_WORDS: [&str; 27] = [
    "a", "an", "and", "can", "do", "for", "how", "i", "in", "is", "it", "my", "need", "of", "on", "our", "s",
    "someone", "that", "the", "this", "to", "want", "was", "we", "what", "with",
];
const ENDINGS: [&str; 5] = ["ing", "ed", "es", "e", "s"];
const MOST_RESULTS: usize = 8;

/// A page that the search can find.
pub struct SearchablePage {
    pub title: String,
    pub about: String,
    /// Other words that people use for what the page does.
    pub words: &'static str,
    pub address: String,
}

/// Returns the destinations that fit the query, best first.
pub fn search(destinations: Vec<SearchablePage>, query: &str) -> Vec<SearchablePage> {
    let mut wanted = words_in(query);
    wanted.retain(|word| !FILLER_WORDS.contains(&word.as_str()));
    let mut found = Vec::new();
    for destination in destinations {
        let scores: Vec<_> = wanted.iter().map(|word| score(&destination, word)).collect();
        let words_found = scores.iter().filter(|&&score| score > 0).count();
        if words_found > 0 {
            found.push(((words_found, scores.iter().sum::<u32>()), destination));
        }
    }
    found.sort_by_key(|(fit, _)| std::cmp::Reverse(*fit));
    found.into_iter().take(MOST_RESULTS).map(|(_, destination)| destination).collect()
}

/// Returns how well one word fits. A title counts for more than a description, and a whole word for more than
/// the start of one.
fn score(destination: &SearchablePage, wanted: &str) -> u32 {
    let wanted = stem(wanted);
    let fit = |text: &str| {
        let words = words_in(text);
        if words.iter().any(|word| stem(word) == wanted) {
            2
        } else {
            u32::from(words.iter().any(|word| word.starts_with(wanted)))
        }
    };
    4 * fit(&destination.title) + 5 * fit(destination.words) + fit(&destination.about)
}

fn words_in(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// Removes an ending, so that "snowed" finds "snow" and "bounce" finds "bounced".
fn stem(word: &str) -> &str {
    let mut stems = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
    stems.find(|stem| stem.len() >= 3).unwrap_or(word)
}
