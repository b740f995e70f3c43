// What the parts of the book share. Every text comes from `data`, so none of it is read as markup.
#let data = json(bytes(sys.inputs.data))
#let labels = data.labels

#let (ink, quiet, faint) = (rgb("#1f1b17"), rgb("#6b6155"), rgb("#cfc6b6"))
#let (accent, gold, red) = (rgb("#27496d"), rgb("#a8730a"), rgb("#a3261c"))
#let hairline = 0.4pt + faint
#let margin-column = 38mm

// Lets a word of `most` characters or more break anywhere, as it may be too long for its line.
#let fit(words, most: 26) = words.replace(
  regex("\\S{" + str(most) + ",}"), word => word.text.clusters().join(sym.zws),
)

#let caption(words, fill: quiet) = text(size: 9pt, fill: fill, tracking: 0.06em, smallcaps(lower(words)))
#let secret-mark = text(size: 8pt, weight: "regular", style: "normal", caption(labels.secret, fill: red))
#let marked(is-secret) = if is-secret [ #h(0.3em)#secret-mark]
// The ornament and the star are drawn, since a font for them would vary with the computer.
#let ornament = align(center, box(width: 26mm, height: 2mm, {
  for side in (left, right) { place(side + horizon, line(length: 10mm, stroke: 0.5pt + gold)) }
  place(center + horizon, polygon(fill: gold, (0mm, 1mm), (1mm, 0mm), (2mm, 1mm), (1mm, 2mm)))
}))
#let star = polygon(fill: gold, ..range(10).map(corner => {
  let radius = if calc.even(corner) { 4pt } else { 1.7pt }
  (4pt + radius * calc.sin(corner * 36deg), 4pt - radius * calc.cos(corner * 36deg))
}))
#let subheading(words) = block(above: 7mm, below: 3.5mm, sticky: true, caption(words, fill: accent))

// One passage: its words, and in the margin its entry's number and its figures.
// A `sticky` one stays on the same page as what follows it.
#let passage(moment, sticky: false) = {
  let is-lead = moment.kind == "fight"
  let words = fit(moment.text)
  if is-lead { words = text(fill: accent, weight: "semibold", words) }
  if moment.kind == "narration" { words = emph(words) }
  if "label" in moment { words = [#text(fill: accent, weight: "semibold", moment.label)#h(0.6em)#words] }
  if moment.starred { words = [#box(width: 0pt, height: 0pt, place(dx: -4.6mm, dy: -7pt, star))#sym.wj#words] }
  let number = if is-lead { none } else { str(moment.entry) }
  let figures = moment.figures.map(fit.with(most: 20))
  if moment.secret { figures.insert(0, secret-mark) }
  let small(body) = text(size: 7pt, fill: quiet, hyphenate: false, body)
  block(
    above: if is-lead { 1.4em } else { 1em },
    sticky: is-lead or sticky,
    // Only a long passage may run over a page, so that most stay beside their figures.
    breakable: moment.text.len() > 400 or moment.figures.sum(default: "").len() > 400,
    stroke: if moment.secret { (left: 1pt + red) },
    outset: (left: 6mm, y: 1pt),
    grid(
      columns: (1fr, 8.5mm, margin-column - 3.5mm),
      words,
      grid.cell(align: right, inset: (top: 1.9pt, right: 1.8mm), small(number)),
      grid.cell(inset: (top: 1.9pt), {
        set par(justify: false, leading: 3.6pt)
        small(figures.join(linebreak()))
      }),
    ),
  )
}

// A table of labels and texts, as on a sheet or in a verdict.
#let labelled(rows) = grid(
  columns: (27mm, 1fr), column-gutter: 3mm, row-gutter: 0.8em,
  ..rows.map(((label, body)) => (
    par(justify: false, text(fill: quiet, fit(label, most: 16))), par(justify: false, body),
  )).flatten(),
)

// A part of the book, which starts a page. Its later pages have a running head.
#let part(running-head, body) = {
  let header = context {
    let number = here().page()
    if query(<opening>).all(each => each.location().page() != number) {
      let words = if calc.even(number) { data.title } else { running-head }
      let letters = words.clusters()
      while measure(caption(words)).width > 110mm {
        letters = letters.slice(0, -4)
        words = letters.join().trim() + "…"
      }
      align(center, caption(words))
    }
  }
  page(header: header, [#metadata(none)<opening>#body])
}

// The top of a part's first page, with a line above its heading and one below.
#let opening(above, title, below) = align(center, block(below: 7mm, {
  set par(justify: false)
  if above != none { block(below: 4.5mm, above) }
  title
  if below != none { block(above: 4.5mm, text(fill: quiet, style: "italic", below)) }
}))
