import { execFileSync } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { PNG } from 'pngjs'
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader'

prepareZXingModule({
  overrides: {
    wasmBinary: readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm')),
  },
})

/** The codes on each page of a PDF rendered at 300 dpi, read one label at a time as a scanner would. */
export async function decode(folder, name, cell?) {
  execFileSync('pdftoppm', ['-r', '300', '-png', join(folder, `${name}.pdf`), join(folder, `${name}-page`)])
  const pages = []
  for (const file of readdirSync(folder)
    .filter((it) => it.startsWith(`${name}-page`))
    .sort()) {
    const page = PNG.sync.read(readFileSync(join(folder, file)))
    const pixels = (millimetres) => Math.round((millimetres / 25.4) * 300)
    const codes = []
    for (const { x, y } of cell?.slots ?? [{ x: 0, y: 0 }]) {
      const label = new PNG({
        width: cell ? pixels(cell.width) : page.width,
        height: cell ? pixels(cell.height) : page.height,
      })
      PNG.bitblt(page, label, pixels(x), pixels(y), label.width, label.height)
      codes.push(
        ...(await readBarcodes(label, { formats: ['DataMatrix'], tryHarder: true })).map(({ text }) => text),
      )
    }
    pages.push(codes)
  }
  return pages
}

/** In millimetres, on a PDF's first page: its size, and where the ink starts and ends along the line at height `y`. */
export function measure(pdf: string, y: number) {
  const page = PNG.sync.read(
    execFileSync('pdftoppm', ['-r', '254', '-l', '1', '-png', pdf], { maxBuffer: 2 ** 26 }),
  )
  const row = Math.round(y * 10) * page.width
  const dark = Array.from({ length: page.width }, (_, x) => page.data[(row + x) * 4] < 128)
  const strokes = dark.flatMap((ink, x) =>
    ink && !dark[x - 1] ? [[x / 10, dark.indexOf(false, x) / 10]] : [],
  )
  return { width: page.width / 10, height: page.height / 10, strokes }
}
