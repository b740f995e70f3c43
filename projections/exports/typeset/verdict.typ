// A verdict as one card. Every text comes from `data`, so none of it is read as markup.
#let data = json(bytes(sys.inputs.data))
#let (ink, quiet, green) = (rgb("#241f1a"), rgb("#6b6155"), rgb("#1d6b3c"))
#let accent = if data.upheld { green } else { rgb("#27496d") }
#set page(width: 13.5cm, height: auto, margin: 0.8cm, fill: rgb("#fbf8f1"))
#set text(font: "Libertinus Serif", size: 12pt, lang: data.lang, fill: ink)
#set par(leading: 0.5em, spacing: 0.9em)
// A word too long for a line may break anywhere.
#show regex("\S{30,}"): word => word.text.clusters().join(sym.zws)

#text(fill: quiet, data.title)
#block(fill: accent, inset: 10pt, radius: 4pt, width: 100%)[
  #text(size: 17pt, weight: "bold", fill: white, data.outcome)
]
#grid(
  columns: (3.1cm, 1fr), column-gutter: 10pt, row-gutter: 10pt,
  ..data.rows.map(row => (text(fill: quiet, row.label), row.text)).flatten(),
)
#line(length: 100%, stroke: 0.5pt + quiet)
#if data.balances == () { data.unmoved } else {
  set text(size: 14pt)
  grid(
    columns: (1fr, auto, auto, auto), column-gutter: 14pt, row-gutter: 9pt,
    align: (left, left, right, right),
    ..data.balances.map(each => {
      let change = each.after - each.before
      (
        strong(each.name), each.label, [#each.before → #strong[#each.after]],
        text(fill: quiet, if change > 0 [+#change] else [#change]),
      )
    }).flatten(),
  )
}
#line(length: 100%, stroke: 0.5pt + quiet)
#text(size: 9pt, fill: quiet, data.receipt.label)
#text(font: "DejaVu Sans Mono", size: 6.5pt, fill: quiet, data.receipt.text)
