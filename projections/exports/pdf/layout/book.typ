// The book, from its title page to its receipt.
#import "style.typ": *
#import "chapter.typ": chapter
#import "character.typ": character

#set document(title: data.title, date: none)
#set text(font: "Libertinus Serif", size: 10pt, lang: data.lang, fill: ink)
#set text(costs: (hyphenation: 150%))
#set par(justify: true, leading: 0.58em, justification-limits: (tracking: (min: -0.01em, max: 0.02em)))
#show heading: set text(size: 20pt, weight: "regular")
#set page(
  paper: "a5",
  margin: (inside: 16mm, outside: 13mm, top: 19mm, bottom: 19mm),
  numbering: "1",
  footer: context align(center, {
    text(size: 9pt, fill: quiet, counter(page).display())
    if data.holds-secrets { block(above: 2mm, caption(labels.secrets, fill: red)) }
  }),
)

#page(footer: none, margin: 18mm, align(center, {
  set par(justify: false)
  set text(hyphenate: false)
  place(center + horizon, rect(width: 100% + 14mm, height: 100% + 14mm, stroke: 0.6pt + gold))
  v(2fr)
  caption(data.subtitle, fill: accent)
  block(above: 8mm, below: 8mm, text(size: if data.title.len() > 40 { 20pt } else { 28pt }, fit(data.title, most: 16)))
  ornament
  if data.sessions != "" { block(above: 8mm, text(size: 13pt, data.sessions)) }
  block(above: 6mm, text(fill: quiet, style: "italic", data.dates))
  v(2fr)
  let names = data.characters.map(pc => pc.name)
  if names.len() <= 12 and names.sum(default: "").len() < 400 {
    text(size: 11pt, names.map(name => if name.len() < 26 { box(name) } else { fit(name) }).join[~· ])
  }
  v(1fr)
  if data.holds-secrets {
    block(stroke: 0.6pt + red, inset: 3mm, text(fill: red)[
      #strong(labels.secrets) \ #text(size: 9pt, labels.secrets-legend)
    ])
  }
}))

#part(labels.contents, {
  v(9mm)
  opening(none, text(size: 20pt, labels.contents), none)
  set par(justify: false)
  set outline.entry(fill: text(fill: faint, repeat(gap: 0.4em)[.]))
  show outline.entry.where(level: 1): set block(above: 1em)
  let legend = if data.chapters == () { labels.nothing } else { labels.legend }
  place(bottom + center, float: true, pad(x: 9mm, text(size: 9pt, fill: quiet, emph(legend))))
  outline(title: none, indent: 5mm)
})

#data.chapters.map(chapter).join()
#for (place, pc) in data.characters.enumerate() { character(pc, place == 0) }

#if data.disputes != () {
  part(labels.disputes, {
    v(9mm)
    opening(none, heading(labels.disputes), none)
    for case in data.disputes {
      let is-long = case.rows.flatten().sum().len() > 900
      block(above: 7mm, breakable: is-long, {
        block(sticky: true, width: 100%, stroke: (top: hairline), inset: (top: 3mm), {
          caption((case.session, case.title).filter(each => each != "").join(" · "), fill: accent)
          marked(case.secret)
          block(above: 0.9em, par(justify: false, text(weight: "semibold", fit(case.outcome))))
        })
        set text(size: 9.5pt)
        labelled(case.rows.map(((label, words)) => (label, fit(words))))
      })
    }
  })
}

#part(labels.receipt, align(center, {
  set par(justify: false)
  v(1fr)
  opening(none, heading(labels.receipt), none)
  pad(x: 9mm, data.receipt.text)
  // On one line, so that it can be copied whole.
  block(width: 100%, above: 7mm, below: 7mm, inset: (y: 3mm), stroke: (y: hairline), context {
    let code = text(ligatures: false, kerning: false, data.receipt.code)
    text(size: 10pt * (118mm / measure(code).width), code)
  })
  text(size: 9pt, fill: quiet, labels.receipt-check)
  v(2fr)
  ornament
  caption(labels.made)
}))
