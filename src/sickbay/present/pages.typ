#let pages = json(bytes(sys.inputs.pages))
#let continued = json(bytes(sys.inputs.continued)) // a later batch of a long document
#let ink = rgb("14303a")
#let accent = rgb("0d6e73")
#let muted = rgb("52666d")
#let rule = rgb("a9bcc0")
#let wash = rgb("edf4f4")
#let alarm = rgb("a8322a")

#set document(title: pages.title, author: "Sickbay")
#set text(font: "Libertinus Serif", size: 10pt, fill: ink, number-type: "lining")
#set par(leading: 0.5em, spacing: 0.6em)
#set page(
  paper: sys.inputs.paper,
  margin: (x: 12mm, top: 12mm, bottom: 15mm),
  footer: text(size: 8pt, fill: muted)[#pages.footer #h(1fr) Sickbay],
)

#let caption(body) = text(size: 0.85em, fill: muted, body)
#let heading-line(title, aside) = block(below: 8pt, width: 100%, stroke: (bottom: 1pt + accent), inset: (bottom: 4pt))[
  #text(size: 16pt, weight: "bold", title) #h(1fr) #text(fill: muted, aside)
]

// Drawn, since Typst's own fonts have no such box.
#show "☐": box(width: 0.75em, height: 0.75em, stroke: 0.5pt + ink)

#let is-figure(cell) = cell.match(regex("^([-−+0-9–✓ /D%]*|scrap)$")) != none
// Room to spare goes to the last column of words, or else is shared among the figures.
#let lookup(data, inset: (x: 0.45em, y: 0.3em), snug: false, marked: (:)) = {
  let count = data.rows.first().len()
  let figures = range(count).map(x => data.rows.all(row => is-figure(row.at(x))))
  let wordy = figures.slice(1).contains(false)
  let headed = data.header.len() > 0
  let crowded = count > 8 and not (wordy or snug)
  table(
    columns: range(count).map(x => {
      let stretches = if wordy { x == count - 1 } else { figures.at(x) }
      if stretches and not snug { 1fr } else { auto }
    }),
    align: (x, _) => if figures.at(x) { center } else { left },
    inset: inset,
    stroke: (_, y) => if headed and y == 0 { (bottom: 0.5pt + ink) },
    fill: (_, y) => marked.at(str(y), default: if calc.odd(y) { wash }),
    ..if headed { (table.header(..data.header.map(cell => text(size: if crowded { 0.8em } else { 1em }, strong(cell)))),) },
    ..data.rows.map(row => row.enumerate().map(((x, cell)) => if x == 0 and not headed { strong(cell) } else { cell })).flatten(),
  )
}

#let tick-box(one, below-zero) = box(
  width: 6.4mm, height: 5.6mm, radius: 1pt,
  stroke: 0.5pt + if below-zero { alarm } else { ink },
  fill: if one.lost { rule },
  {
    if one.lost { place(line(start: (0%, 100%), end: (100%, 0%), stroke: 0.6pt + ink)) }
    align(center + horizon, text(size: 7pt, fill: if below-zero { alarm } else { muted }, str(one.number)))
  },
)

// It widens for a score such as 10/12.
#let score-box(name, score) = box(
  width: calc.max(12mm, 2.2mm * score.len() + 4mm), inset: (y: 4pt), radius: 2pt, fill: wash,
  align(center)[#text(size: 7pt, fill: muted, name) \ #text(size: 12pt, weight: "bold", score)],
)

#let side-label(body, fill: accent) = text(size: 9pt, weight: "bold", fill: fill, body)

// A long list runs on as a paragraph, so that the sheet still fits its page.
#let gear-list(data) = {
  let entries = data.rows.map(((name, reading, does)) => {
    (strong(name), ..if reading != "" { (reading,) }, text(fill: muted, does)).join([ #h(0.3em)])
  })
  if entries.len() > 8 { text(size: 7pt, entries.join([ #h(0.8em)])) } else { stack(spacing: 5pt, ..entries) }
}

#let fighting(attacks, gear) = block(above: 7pt, width: 100%, inset: (top: 7pt), stroke: (top: 0.4pt + rule), {
  set text(size: 9pt)
  let lists = grid(columns: (19mm, 1fr), row-gutter: 8pt, ..gear.map(data => (side-label(data.title), gear-list(data))).flatten())
  if attacks == none { lists } else {
    let figures = stack(spacing: 3pt, side-label(attacks.title), lookup(attacks, snug: true))
    grid(columns: (auto, 1fr), column-gutter: 6mm, figures, lists)
  }
})

#let health-sheet((sheet, tracks, targets, gear)) = block(breakable: false, width: 100%, below: 9pt, inset: 9pt, radius: 4pt, stroke: 0.6pt + rule, {
  let state = if sheet.condition == "" { sheet.status } else { sheet.status + ": " + sheet.condition }
  [#metadata(none) <sheet>]
  grid(
    columns: (1fr, auto), column-gutter: 8pt, align: horizon,
    stack(
      spacing: 6pt,
      text(size: 15pt, weight: "bold", sheet.name),
      text(fill: muted, (sheet.description, state, ..sheet.tags).filter(part => part != "").join(" · ")),
    ),
    stack(dir: ltr, spacing: 3pt, ..sheet.attributes.map(((name, score)) => score-box(name, score))),
  )
  v(2pt)
  grid(
    columns: (19mm, 1fr), row-gutter: 4pt,
    ..tracks.map(track => (
      pad(top: 4pt, side-label(track.label, fill: if track.below_zero { alarm } else { accent })),
      grid(columns: 20, gutter: 1.2mm, ..track.boxes.map(one => tick-box(one, track.below_zero))),
    )).flatten(),
  )
  if targets != none {
    set text(size: 9pt)
    let columns = range(1, targets.header.len())
    for piece in columns.chunks(calc.ceil(columns.len() / calc.ceil(columns.len() / 20))) {
      let cut(row) = (row.first(), ..piece.map(x => row.at(x)))
      lookup((header: cut(targets.header), rows: targets.rows.map(cut)), snug: true)
    }
    if targets.note != "" { text(fill: muted, targets.note) }
  }
  let facts = sheet.facts.map(((name, fact)) => [#text(fill: muted, name) #fact])
  if sheet.outlook.len() > 0 { facts.push([#text(fill: muted)[Next] #sheet.outlook.join("; ")]) }
  block(above: 7pt, text(size: 9pt, facts.join(h(1.2em))))
  if sheet.attack_table != none or gear.len() > 0 { fighting(sheet.attack_table, gear) }
})

#if pages.sheets.len() > 0 {
  context [#metadata(query(<sheet>).map(one => one.location().page())) <sheet-pages>]
  if not continued {
    heading-line([Health sheets], [Tick from the left: the first clear box is what is left.])
  }
  for one in pages.sheets { health-sheet(one) }
}

#if pages.screen.len() > 0 {
  let dense = pages.screen.len() > 9
  let panel(data) = block(breakable: false, width: 100%, below: 1.1em, {
    block(below: 0.35em, text(size: 1.2em, weight: "bold", fill: accent, data.title))
    lookup(data, inset: if dense { (x: 0.3em, y: 0.38em) } else { (x: 0.5em, y: 0.5em) })
    if data.note != "" { block(above: 0.45em, text(size: 0.95em, fill: muted, data.note)) }
  })
  page(flipped: true, margin: (x: 10mm, top: 9mm, bottom: 13mm), {
    heading-line([Referee's screen], pages.title)
    set text(size: if dense { 8pt } else { 10.5pt })
    // Three panels to a column, so that the page is the same on every paper. The first may have fewer.
    let stacks = pages.screen.rev().chunks(calc.min(3, calc.ceil(pages.screen.len() / 2))).map(array.rev).rev()
    let widths = ("3": (0.9fr, 1fr, 1.2fr), "4": (1fr, 1fr, 1.15fr, 1.12fr)).at(str(stacks.len()), default: (1fr,) * stacks.len())
    grid(columns: widths, column-gutter: if dense { 4.5mm } else { 7mm }, ..stacks.map(tables => tables.map(panel).join()))
  })
}

#if pages.checklist != none {
  let data = pages.checklist
  heading-line(data.title, pages.title)
  block(below: 9pt, data.note)
  set text(size: if data.rows.len() > 36 { 8.5pt } else { 10.5pt })
  let marked = ("1": rgb("cfe9e6"))
  marked.insert(str(data.rows.len()), rgb("f6dcd8"))
  let with-boxes = (
    header: ("", ..data.header),
    rows: data.rows.map(row => ("☐", ..row)),
  )
  lookup(with-boxes, inset: (x: 0.48em, y: if data.rows.len() > 36 { 0.28em } else { 0.5em }), marked: marked)
}
