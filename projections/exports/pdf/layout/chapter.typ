// A session: its heading, summary, scenes and closing balances.
#import "style.typ": *

#let pools-across = 5

#let balances(of-game) = {
  let places = range(of-game.pools.len())
  let tables = calc.max(1, calc.ceil(places.len() / pools-across))
  let chunks = if places == () { ((),) } else { places.chunks(calc.ceil(places.len() / tables)) }
  set text(size: 9pt, number-type: "lining")
  set par(justify: false)
  for (index, chunk) in chunks.enumerate() {
    let name(row) = {
      fit(row.name, most: 18)
      if index == 0 and row.statuses != "" [#h(0.6em) #text(fill: quiet, emph(fit(row.statuses, most: 18)))]
    }
    let head(place) = text(size: 8pt, fill: quiet, fit(of-game.pools.at(place), most: 12))
    block(breakable: of-game.rows.len() > 12, table(
      columns: (1fr, ..chunk.map(_ => 17mm)),
      align: (x, y) => (if x == 0 { left } else { right }) + (if y == 0 { bottom } else { top }),
      stroke: (bottom: hairline),
      inset: (x, y) => (left: if x == 0 { 0pt } else { 3pt }, right: 0pt, y: 4pt),
      table.header([], ..chunk.map(head)),
      ..of-game.rows.map(row => (name(row), ..chunk.map(place => fit(row.values.at(place), most: 11)))).flatten(),
    ))
  }
}

#let chapter(session) = part(session.title, {
  let title = fit(session.title, most: 20)
  // The contents and the PDF's outline have the session's number before its title.
  let listed = if session.label == "" { title } else [#session.label · #title]
  let above = if session.label != "" { caption(session.label, fill: accent) }
  v(9mm)
  {
    show heading: text(size: 20pt, weight: "regular", hyphenate: false, title)
    opening(
      if session.secret [#above #secret-mark] else { above },
      heading(listed),
      if session.date != "" { session.date },
    )
  }
  if session.summary != "" {
    pad(x: 9mm, text(size: 10.5pt, style: "italic")[#fit(session.summary)#marked(session.secret-summary)])
  }
  block(above: 5mm, below: 6mm, ornament)
  for scene in session.scenes {
    if scene.title != "" {
      show heading: it => block(above: 1.8em, below: 1em, sticky: true, {
        set par(justify: false)
        text(size: 12pt, weight: "semibold", hyphenate: false, it.body)
        marked(scene.secret)
      })
      heading(level: 2, outlined: false, bookmarked: true, fit(scene.title))
    }
    scene.moments.map(passage).join()
  }
  if session.balances != () {
    subheading(labels.closing)
    session.balances.map(balances).join()
  }
})
