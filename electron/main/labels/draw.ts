import { datamatrix, drawingSVG } from '@bwip-js/node'
import {
  drawingArea,
  type LabelLayout,
  NO_OFFSET,
  paginate,
  sheetOf,
  type Size,
} from '../../domain/labels/layout.ts'
import type { Label } from '../../domain/labels/lines.ts'
import { escapeXml } from '../../domain/markup.ts'

/** Also the blank border that a scanner needs round the code. */
const PADDING = 1.2
/** A generous width of one character, in ems: a line that might overflow is set to an exact length. */
const CHARACTER_WIDTH = 0.66
const MAX_FONT = 3.4
const MIN_SCALE = 0.75
/** Squeezed to less than this many ems a character, a line can no longer be read. */
const NARROWEST_CHARACTER = 0.38
const STYLES = { id: 'font-weight="bold"', italic: 'font-style="italic"', plain: '' }

function drawCode(code: string, y: number, side: number): string {
  return datamatrix({ bcid: 'datamatrix', text: code }, drawingSVG()).replace(
    '<svg ',
    `<svg x="${PADDING}" y="${y}" width="${side}" height="${side}" shape-rendering="crispEdges" `,
  )
}

function shortened(text: string, length: number): string {
  const characters = [...text]
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text
}

function drawLabel({ code, lines }: Label, { width, height }: Size): string {
  const side = Math.min(height - 2 * PADDING, Math.max(8, width * 0.3))
  const left = side + 2 * PADDING
  const room = width - left - PADDING / 2
  const pitch = Math.min((height - PADDING) / lines.length, MAX_FONT * 1.25, room / 8)
  const top = (height - pitch * lines.length) / 2
  const longest = Math.floor(room / (pitch * 0.82 * MIN_SCALE * NARROWEST_CHARACTER))
  const texts = lines.map(({ text: whole, style }, index) => {
    const text = style === 'id' ? whole : shortened(whole, longest)
    const natural = text.length * pitch * 0.82 * CHARACTER_WIDTH
    const size = pitch * 0.82 * Math.max(MIN_SCALE, Math.min(1, room / natural))
    const fit = natural > room ? ` textLength="${room}" lengthAdjust="spacingAndGlyphs"` : ''
    return `<text x="${left}" y="${top + pitch * (index + 0.78)}" font-size="${size}" ${STYLES[style]}${fit}>${escapeXml(text)}</text>`
  })
  return drawCode(code, (height - side) / 2, side) + texts.join('')
}

const TEST_FRAME = 1

/** A frame just inside the edge shows an offset, and a ruler shows any scaling. */
function drawTestLabel({ width, height }: Size): string {
  const length = Math.floor((width - 4) / 10) * 10
  const [left, base] = [(width - length) / 2, height / 2]
  const ticks = Array.from({ length: length + 1 }, (_, at) => {
    const tall = at % 10 === 0 ? 2.5 : at % 5 === 0 ? 1.8 : 1
    return `M${left + at} ${base}v${-tall}`
  })
  const frame = `M${TEST_FRAME} ${TEST_FRAME}H${width - TEST_FRAME}V${height - TEST_FRAME}H${TEST_FRAME}z`
  return `<path d="${frame}M${left} ${base}h${length}${ticks.join('')}" fill="none" stroke="#000" stroke-width="0.2"/><text x="${width / 2}" y="${base + 2.8}" font-size="2.4" text-anchor="middle">Teste: ${length} mm</text>`
}

function moved({ x, y }: { x: number; y: number }, drawing: string): string {
  return `<g transform="translate(${x} ${y})">${drawing}</g>`
}

/** One page as SVG. `outlined` shows where each label ends, for the preview. */
function drawSheet(layout: LabelLayout, outlined: boolean, drawSlot: (index: number) => string): string {
  const { width, height, slots } = sheetOf(layout)
  const outline = outlined
    ? `<rect width="${layout.width}" height="${layout.height}" rx="1" fill="none" stroke="#aaa" stroke-width="0.15"/>`
    : ''
  const labels = slots.map((slot, index) => moved(slot, outline + drawSlot(index)))
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}" font-family="Arial, Helvetica, sans-serif" text-rendering="geometricPrecision"><rect width="${width}" height="${height}" fill="#fff"/>${labels.join('')}</svg>`
}

export function drawPage(labels: readonly (Label | null)[], layout: LabelLayout, outlined = false): string {
  const area = drawingArea(layout)
  return drawSheet(layout, outlined, (index) => {
    const label = labels[index]
    return label ? moved(area, drawLabel(label, area)) : ''
  })
}

export function drawTestPage(layout: LabelLayout, outlined = false): string {
  return drawSheet(layout, outlined, () => moved(layout.offset ?? NO_OFFSET, drawTestLabel(layout)))
}

function documentOf(pages: readonly string[], layout: LabelLayout): string {
  const { width, height } = sheetOf(layout)
  // A page's box is a little short of the paper: rounding would otherwise spill each onto a blank one. `@page` has no
  // size, because Chromium would turn a wide one sideways, and centre it on any paper that the driver puts in its place.
  const style = `@page { margin: 0 } body { margin: 0 } svg { display: block }
div { width: ${width - 0.5}mm; height: ${height - 0.5}mm; overflow: hidden } div + div { break-before: page }`
  const body = pages.map((page) => `<div>${page}</div>`).join('')
  return `<!doctype html><html lang="pt-BR"><title>Etiquetas</title><style>${style}</style>${body}`
}

/** `onDrawn` is told how many labels are ready after each page. It may throw, to stop. */
export async function labelsHtml(
  labels: readonly Label[],
  layout: LabelLayout,
  onDrawn: (done: number) => void,
): Promise<string> {
  const pages: string[] = []
  let done = 0
  for (const page of paginate(labels, layout)) {
    pages.push(drawPage(page, layout))
    onDrawn((done += page.filter(Boolean).length))
    // Thousands of codes take seconds, and this process also answers the window.
    await new Promise(setImmediate)
  }
  return documentOf(pages, layout)
}

export function testLabelHtml(layout: LabelLayout): string {
  return documentOf([drawTestPage(layout)], layout)
}
