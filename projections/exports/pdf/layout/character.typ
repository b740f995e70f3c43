// A PC's page: its sheet, a chart for each pool, its longest odds and its setbacks.
#import "style.typ": *

#let (chart-width, labels-at-most) = (84mm, 14)
#let shade = rgb("#efe2c8")
#let tiny(body) = text(size: 6.5pt, fill: quiet, body)

#let chart(pool, charts, height) = box(width: chart-width, height: height, {
  let level(value) = height * (pool.high - value) / (pool.high - pool.low)
  for (start, stop) in charts.shaded {
    let width = calc.max((stop - start) * chart-width, 0.6pt)
    place(top + left, dx: start * chart-width, rect(width: width, height: height, fill: shade))
  }
  for (at, _) in charts.sessions {
    place(top + left, dx: at * chart-width, line(angle: 90deg, length: height, stroke: hairline))
  }
  // A balance holds until the next, so the line goes in steps.
  let corners = pool.points.windows(2).map((((_, held), (at, value))) => (
    curve.line((at * chart-width, level(held))), curve.line((at * chart-width, level(value))),
  )).flatten()
  let (start, first) = pool.points.first()
  let (start, zero) = (start * chart-width, level(0))
  place(top + left, curve(
    fill: accent.transparentize(88%), curve.move((start, zero)),
    curve.line((start, level(first))), ..corners, curve.line((chart-width, zero)),
  ))
  place(top + left, dy: zero, line(length: chart-width, stroke: hairline))
  let stroke = (paint: accent, thickness: if corners.len() > 200 { 0.4pt } else { 0.8pt }, join: "round")
  place(top + left, curve(stroke: stroke, curve.move((start, level(first))), ..corners))
  place(top + left, dx: chart-width + 1.2mm, dy: -1pt, tiny[#pool.high])
  place(bottom + left, dx: chart-width + 1.2mm, dy: 1pt, tiny[#pool.low])
})

// The sessions' numbers, without those that would run into the one before.
#let axis(sessions) = box(width: chart-width, height: 5pt, {
  let free = 0
  for (at, number) in sessions {
    if at >= free {
      place(top + left, dx: at * chart-width, tiny(str(number)))
      free = at + 1 / labels-at-most
    }
  }
})

#let charts(of-pc) = {
  let height = if of-pc.lines.len() > 4 { 8mm } else if of-pc.lines.len() > 2 { 12mm } else { 20mm }
  let name(pool) = par(justify: false, leading: 0.45em)[
    #text(size: 9pt, fill: quiet, fit(pool.label, most: 16)) #h(0.2em) #text(weight: "semibold", pool.closing)
  ]
  block(breakable: of-pc.lines.len() > 8, grid(
    columns: (27mm, 1fr), column-gutter: 3mm, row-gutter: 3mm, align: horizon,
    ..of-pc.lines.map(pool => (name(pool), chart(pool, of-pc, height))).flatten(),
    [], move(dy: -1.5mm, axis(of-pc.sessions)),
  ))
}

#let score((name, value)) = {
  let short = name.len() + value.len() < 24
  let is-number = value.contains(regex("^[−0-9/]+$"))
  let shown = if is-number [#fit(name)~#text(weight: "semibold", value)] else [
    #emph(fit(name))#h(0.3em) #fit(value)
  ]
  if short { box(shown) } else { shown }
}

#let scores(pairs) = pairs.map(score).join(text(fill: quiet)[~· ])

#let character(pc, is-first) = part(pc.name, {
  if is-first {
    show heading: none
    heading(labels.characters)
  }
  {
    show heading: it => text(size: 20pt, weight: "regular", hyphenate: false, it.body)
    opening(
      [#caption(labels.characters, fill: accent)#marked(pc.secret)],
      heading(level: 2, fit(pc.name, most: 20)),
      if pc.about != () { fit(pc.about.join(" · ")) },
    )
  }
  if pc.sheet != () {
    subheading(labels.at("character.sheet"))
    labelled(pc.sheet.map(row => (row.label, scores(row.values))))
  }
  if pc.charts.lines + pc.charts.steady != () { subheading(pc.charts.title) }
  if pc.charts.lines != () { charts(pc.charts) }
  if pc.charts.steady != () { labelled(((labels.at("character.steady"), scores(pc.charts.steady)),)) }
  for kind in ("odds", "setbacks") {
    if pc.at(kind) != () {
      let key = if kind == "setbacks" and pc.charts.lines != () { box(width: 4mm, height: 2mm, fill: shade) }
      subheading[#labels.at("character." + kind) #key]
      pc.at(kind).map(passage).join()
    }
  }
})
