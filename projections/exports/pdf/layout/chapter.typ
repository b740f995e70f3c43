// A session: its heading, summary, scenes and closing balances.
#import "style.typ": *

// Pools that do not fit across the page go in a further table.
#let balances(of-game) = {
  let cells = (..of-game.pools, ..of-game.rows.map(row => row.values).flatten())
  let is-wide = cells.any(cell => cell.contains(regex("\\S{11,}")))
  let (pools-across, pool-width) = if is-wide { (3, 26mm) } else { (6, 15.5mm) }
  let places = range(of-game.pools.len())
  let tables = calc.max(1, calc.ceil(places.len() / pools-across))
  let chunks = if places == () { ((),) } else { places.chunks(calc.ceil(places.len() / tables)) }
  set text(size: 9pt)
  set par(justify: false)
  for (index, chunk) in chunks.enumerate() {
    let name(row) = {
      fit(row.name, most: 18)
      if index == 0 and row.statuses != "" [#h(0.6em) #text(fill: quiet, emph(fit(row.statuses, most: 18)))]
    }
    let name-width = calc.min(55mm, 119mm - chunk.len() * pool-width)
    let head(place) = text(size: 8pt, fill: quiet, fit(of-game.pools.at(place), most: 17))
    block(breakable: of-game.rows.len() > 12, table(
      columns: (name-width, ..chunk.map(_ => pool-width)),
      align: (x, y) => (if x == 0 { left } else { right }) + (if y == 0 { bottom } else { top }),
      stroke: (_, _) => (bottom: hairline),
      inset: (x, y) => (left: if x == 0 { 0pt } else { 3pt }, right: 0pt, y: 4pt),
      table.header([], ..chunk.map(head)),
      ..of-game.rows.map(row => (name(row), ..chunk.map(place => row.values.at(place)))).flatten(),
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
      if session.secret [#above#marked(true)] else { above },
      heading(listed),
      if session.date != "" { session.date },
    )
  }
  if session.summary != "" {
    pad(x: 9mm, text(size: 10.5pt, style: "italic")[#fit(session.summary)#marked(session.secret-summary)])
  }
  block(width: 100%, above: 5mm, below: 6mm, ornament)
  for (index, scene) in session.scenes.enumerate(start: 1) {
    if scene.title != "" {
      show heading: it => block(above: 7mm, below: 3.5mm, sticky: true, {
        set par(justify: false)
        text(size: 12pt, weight: "semibold", hyphenate: false, it.body)
        marked(scene.secret)
      })
      heading(level: 2, outlined: false, bookmarked: true, fit(scene.title))
    }
    let (..others, last) = scene.moments
    others.map(passage).join()
    // The closing balances are not left alone on a page.
    passage(last, sticky: index == session.scenes.len() and last.text.len() < 400)
  }
  if session.balances != () {
    subheading(labels.closing)
    session.balances.map(balances).join()
  }
})
