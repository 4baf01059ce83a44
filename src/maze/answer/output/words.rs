//! The words that matter in an output. Each list is in lower case, with spaces between its words.

pub(super) const LENGTH: &str =
    "length lenght lengths len longitud largo länge laenge longueur comprimento lunghezza";
pub(super) const COST: &str = "steps cost distance dist turns ticks units pasos costo coste \
                               distancia schritte kosten étapes passos passi";
/// These may rightly leave the waits out.
pub(super) const MOVES: &str = "moves hops jumps movements movimientos züge";
/// These count a length only after the number, as in "1 step".
pub(super) const SINGULAR: &str = "step move hop jump turn tick unit";
/// After a number, these show that it counts something else.
pub(super) const OTHER_UNITS: &str = "\
    ms ns us µs s sec secs second seconds millis milliseconds microseconds nanoseconds wait waits \
                                      waiting ladder ladders cell cells square squares node nodes \
                                      positions points coordinates entries row rows col cols \
                                      column columns path paths route routes call calls bytes kb \
                                      mb lines characters chars";
/// Before a number, these show that it is about the search or the file, and not about the path.
pub(super) const NOT_THE_PATH: &str = "\
    visited explored expanded examined checked searched search recursion recursive calls \
     iterations nodes states debug dbg trace elapsed runtime cpu row rows col cols column columns \
     grid array line lines queue stack string token tokens size width height max maximum longest \
     average manhattan heuristic estimate estimated current initial far read algorithm solver";
/// Before a number, these show that it is a part of the length, unless the line says that it
/// includes them.
pub(super) const PARTS: &str =
    "wait waits waited waiting ladder ladders normal walking walk right down left up";
pub(super) const INCLUDING: &str = "including incl includes included with plus counting";
pub(super) const EXCLUDING: &str = "excluding excl without";

pub(crate) const HEADING: &str =
    "path paths route routes solution solutions result answer camino ruta weg pfad chemin caminho";
pub(crate) const SHORTEST: &str = "shortest best optimal optimum minimal minimum fastest quickest \
                                   cheapest final winner winning corto kürzester";
/// Beside one of those, these show that the shortest path is still to come, or is another.
pub(crate) const NOT_YET: &str = "all every paths routes possible other others alternative not \
                                  longer than far new current candidate finder finding searching \
                                  looking computing calculating solver solving welcome";
/// These head a list of cells that is no path.
pub(crate) const TRACE: &str = "visited visiting visit explored exploring explore expanded \
                                expanding checking trying popped pop push queue frontier \
                                reachable debug dbg trace memo dp distances table";

pub(crate) fn is_in(list: &str, word: &str) -> bool {
    let lower = (!word.is_ascii()).then(|| word.to_lowercase());
    list.split_ascii_whitespace()
        .any(|known| known.eq_ignore_ascii_case(lower.as_deref().unwrap_or(word)))
}

pub(crate) fn has_any<'a>(words: impl IntoIterator<Item = &'a str>, list: &str) -> bool {
    words.into_iter().any(|word| is_in(list, word))
}

pub(crate) fn is_measure(word: &str) -> bool {
    [LENGTH, COST, MOVES].iter().any(|list| is_in(list, word))
}

pub(super) fn is_wait(word: &str) -> bool {
    ["wait", "stay", "paus", "esper", "wart"]
        .iter()
        .any(|stem| word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem)))
}
