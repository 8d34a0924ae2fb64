import { type Block, spansOf } from '../../domain/content/markdown.ts'
import { escapeXml } from '../../domain/markup.ts'
import { type Guide, readManual } from '../../domain/tutorials/guides.ts'
import { renderPdf } from '../printing.ts'

const A4 = { width: 210, height: 297 }

const { guides, images } = readManual(
  import.meta.glob<string>('../../../docs/manual/[0-9]*.md', {
    eager: true,
    query: '?raw',
    import: 'default',
  }),
  import.meta.glob<string>('../../../docs/manual/images/*.png', {
    eager: true,
    query: '?inline',
    import: 'default',
  }),
)

const STYLE = `
@page { size: A4; margin: 18mm 20mm; @bottom-right { content: counter(page); font: 9pt sans-serif; color: #57625e } }
body { margin: 0; font: 10.5pt/1.5 sans-serif; color: #1a211f }
header { margin-top: 60mm } header h1 { font-size: 30pt } header li { margin: 4mm 0 }
section { break-before: page }
h1, h2 { color: #0b5744; line-height: 1.25; break-after: avoid } h1 { font-size: 19pt; margin: 0 } h2 { font-size: 12.5pt; margin: 6mm 0 2mm }
p, ul, ol { margin: 2mm 0 } li { margin: 1mm 0 }
figure { margin: 4mm 0; text-align: center; break-inside: avoid }
img { max-width: 99%; max-height: 82mm; border: 0.2mm solid #ced4da; border-radius: 1.5mm }
figcaption, .note { color: #57625e } figcaption { font-size: 9pt }
`

function rich(text: string): string {
  return spansOf(escapeXml(text))
    .map((span) => (span.bold ? `<strong>${span.text}</strong>` : span.text))
    .join('')
}

function blockHtml(block: Block): string {
  switch (block.type) {
    case 'heading':
      return `<h2>${rich(block.text)}</h2>`
    case 'paragraph':
      return `<p>${rich(block.text)}</p>`
    case 'list': {
      const items = block.items.map((item) => `<li>${rich(item)}</li>`).join('')
      return block.start === null ? `<ul>${items}</ul>` : `<ol start="${block.start}">${items}</ol>`
    }
    case 'image':
      return `<figure><img src="${images[block.source]}" alt=""><figcaption>${rich(block.caption)}</figcaption></figure>`
  }
}

function guideHtml({ title, summary, blocks }: Guide, index: number): string {
  return `<section><h1>${index + 1}. ${rich(title)}</h1><p class="note">${rich(summary)}</p>${blocks.map(blockHtml).join('')}</section>`
}

/** The five guides as one document. This module holds their images, so it is loaded only when asked for. */
export function renderManual(version: string): Promise<Buffer> {
  const contents = guides.map(
    ({ title, summary }) => `<li><strong>${rich(title)}</strong><br>${rich(summary)}</li>`,
  )
  const cover = `<header><h1>Manual do BIONABIO</h1><p class="note">Versão ${rich(version)}. As ilustrações mostram dados fictícios.</p><ol>${contents.join('')}</ol></header>`
  return renderPdf(
    `<!doctype html><html lang="pt-BR"><title>Manual do BIONABIO</title><style>${STYLE}</style>${cover}${guides.map(guideHtml).join('')}</html>`,
    A4,
  )
}
