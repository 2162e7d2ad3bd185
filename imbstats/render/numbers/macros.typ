// Written by imbstats. Use it with: #import "THIS FILE": *
//   #imbvalue("friedman-rank", "METHOD")   #imbpair("p-adjusted", "METHOD", "AGAINST")
//   #imbtest("p-value", "friedman")   #imbscore("score", "DATASET", "METHOD")   #imbstudy("datasets")
// Where there are several groups, name one: #imbvalue("mean", "METHOD", group: "accuracy").
// With `unrounded: true` they give the number itself, to compute or draw with.
#let imbnumbers = DATA
#let imbnumber(kind, quantity, ..names, group: "", unrounded: false) = {
  assert(names.named().len() == 0, message: "imbstats: unknown argument " + repr(names.named()))
  let found = imbnumbers
  for key in (group, kind, quantity, ..names.pos()) {
    assert(type(found) == dictionary, message: "imbstats: " + repr(key) + " is one name too many")
    assert(
      key in found,
      message: "imbstats: " + repr(key) + " is unknown. The choices are " + repr(found.keys()),
    )
    found = found.at(key)
  }
  assert(type(found) == array, message: "imbstats: a name is missing after " + repr(quantity))
  found.at(if unrounded { 0 } else { 1 })
}
#let imbstudy = imbnumber.with("study")
#let imbvalue = imbnumber.with("value")
#let imbpair = imbnumber.with("pair")
#let imbtest = imbnumber.with("test")
#let imbscore = imbnumber.with("score")
