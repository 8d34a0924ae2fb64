import { FIGURE_DPI } from '../../../electron/domain/statistics/language.ts'

/** A journal's full page width. Drawn in 640 pixels, text of 12 is printed at 9 points. */
export const PRINT = { mm: 170, pixels: 640, ink: '#111111', font: 'Arial, Helvetica, sans-serif' }

const SVG = 'http://www.w3.org/2000/svg'

/** Dark on white whatever the theme, and with no `currentColor`, which drawing programs take for black or for none. */
export function svgOf(drawn: SVGSVGElement): string {
  const { width, height } = drawn.viewBox.baseVal
  const page = document.createElementNS(SVG, 'svg')
  const paper = page.appendChild(document.createElementNS(SVG, 'rect'))
  for (const [name, value] of Object.entries({ width, height, fill: 'white' }))
    paper.setAttribute(name, String(value))
  page.setAttribute('viewBox', `0 0 ${width} ${height}`)
  page.setAttribute('width', `${PRINT.mm}mm`)
  page.setAttribute('height', `${((PRINT.mm * height) / width).toFixed(2)}mm`)
  page.setAttribute('font-family', PRINT.font)
  page.append(...Array.from(drawn.childNodes, (node) => node.cloneNode(true)))
  return new XMLSerializer().serializeToString(page).replaceAll('="currentColor"', `="${PRINT.ink}"`)
}

export async function pngOf(drawn: SVGSVGElement): Promise<Uint8Array<ArrayBuffer>> {
  const image = new Image()
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svgOf(drawn))}`
  await image.decode()
  const { width, height } = drawn.viewBox.baseVal
  const dots = Math.round((PRINT.mm / 25.4) * FIGURE_DPI)
  const canvas = new OffscreenCanvas(dots, Math.round((dots * height) / width))
  const context = canvas.getContext('2d')
  if (!context) throw new Error('The figure is too large for a canvas')
  // The height was rounded, so the drawing leaves a sliver of an edge bare.
  context.fillStyle = 'white'
  context.fillRect(0, 0, canvas.width, canvas.height)
  context.drawImage(image, 0, 0, canvas.width, canvas.height)
  return new Uint8Array(await (await canvas.convertToBlob({ type: 'image/png' })).arrayBuffer())
}
