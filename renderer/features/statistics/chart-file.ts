export type ChartFormat = 'png' | 'svg' | 'csv'

export interface ChartContent {
  title: string
  /** What was counted and filtered: a saved chart must explain itself. */
  caption: string
  head: string[]
  rows: (string | number)[][]
}

const SVG = 'http://www.w3.org/2000/svg'
const MARGIN = 20
const LINE = 15
const CHARACTER_WIDTH = 5.8
const PNG_SCALE = 2

function wrap(text: string, length: number): string[] {
  return text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S+`, 'g')) ?? []
}

function element(name: string, attributes: Record<string, string | number>, text?: string): Element {
  const node = document.createElementNS(SVG, name)
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, String(value))
  if (text) node.textContent = text
  return node
}

/** The chart under its title and over its caption, dark on white whatever the theme. */
function standalone(chart: SVGSVGElement, { title, caption }: ChartContent) {
  const { width: chartWidth, height: chartHeight } = chart.viewBox.baseVal
  const lines = wrap(caption, Math.floor(chartWidth / CHARACTER_WIDTH))
  const top = MARGIN + 26
  const width = Math.ceil(chartWidth + 2 * MARGIN)
  const height = Math.ceil(top + chartHeight + LINE * (lines.length + 1) + MARGIN)
  const page = element('svg', { width, height, color: '#1a211f', 'font-family': 'Arial, sans-serif' })
  const drawing = element('g', { transform: `translate(${MARGIN} ${top})` })
  drawing.append(...Array.from(chart.childNodes, (node) => node.cloneNode(true)))
  page.append(
    element('rect', { width, height, fill: 'white' }),
    element('text', { x: MARGIN, y: MARGIN + 12, 'font-size': 16, 'font-weight': 'bold' }, title),
    drawing,
    ...lines.map((line, at) =>
      element(
        'text',
        { x: MARGIN, y: top + chartHeight + LINE * (at + 1.5), 'font-size': 11, fill: '#57625e' },
        line,
      ),
    ),
  )
  return { markup: new XMLSerializer().serializeToString(page), width, height }
}

async function toPng({
  markup,
  width,
  height,
}: ReturnType<typeof standalone>): Promise<Uint8Array<ArrayBuffer>> {
  const image = new Image()
  image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup)}`
  await image.decode()
  const canvas = new OffscreenCanvas(width * PNG_SCALE, height * PNG_SCALE)
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height)
  return new Uint8Array(await (await canvas.convertToBlob({ type: 'image/png' })).arrayBuffer())
}

/** As a Brazilian Excel reads it, with the title and caption under the table. A name that starts like a formula is kept as text. */
function toCsv({ title, caption, head, rows }: ChartContent): string {
  const cell = (value: string | number): string =>
    typeof value === 'number'
      ? String(value)
      : `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`
  return `\uFEFF${[head, ...rows, [], [title], [caption]].map((row) => row.map(cell).join(';')).join('\r\n')}\r\n`
}

export async function chartFile(format: ChartFormat, chart: SVGSVGElement | null, content: ChartContent) {
  if (format === 'csv') return new TextEncoder().encode(toCsv(content))
  if (!chart) throw new Error('The chart is not on screen')
  const image = standalone(chart, content)
  return format === 'png' ? toPng(image) : new TextEncoder().encode(image.markup)
}
