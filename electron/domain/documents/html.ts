/* A document on A4. Every text goes through `escapeXml`. */
import { escapeXml } from '../markup.ts'
import { plainText, type PrintedDocument, type Section, type StyledText } from './document.ts'

const STYLE = `
body { font: 9.5pt sans-serif; margin: 0; overflow-wrap: break-word }
header { display: flex; gap: 6mm; align-items: center; border-bottom: 0.4mm solid #000; padding-bottom: 3mm; margin-bottom: 5mm }
header img { max-height: 20mm; max-width: 50mm }
header b { font-size: 12pt }
h1 { font-size: 14pt; margin: 0 0 3mm }
h2 { font-size: 10.5pt; margin: 5mm 0 1.5mm; break-after: avoid }
p { margin: 0 0 1.4mm; white-space: pre-line }
table { border-collapse: collapse; width: 100%; margin-bottom: 2mm; font-size: 8pt }
th, td { border-bottom: 0.2mm solid #999; padding: 1.2mm 1.5mm; text-align: left; vertical-align: top }
tr, footer { break-inside: avoid }
.warning { border: 0.6mm solid #b00020; color: #b00020; padding: 2.5mm; margin-bottom: 4mm; font-weight: bold }
.unbroken { white-space: nowrap }
.blank { display: inline-block; width: 70mm; height: 5mm; border-bottom: 0.2mm solid #000 }
footer { width: 95mm; margin: 0 auto; padding-top: 20mm; text-align: center }
footer p:first-child { border-top: 0.2mm solid #000; padding-top: 1mm }`

/** Letters and digits stay, and all else is escaped, so that no text can end the string or the style sheet. */
function cssString(text: string): string {
  return `"${text.replace(/[^\p{L}\p{N}]/gu, (mark) => `\\${mark.codePointAt(0)?.toString(16)} `)}"`
}

function pageRule({ title, warning = '' }: PrintedDocument): string {
  return `@page { size: A4; margin: 16mm 14mm;
@top-center { content: ${cssString(warning)}; font: bold 8pt sans-serif; color: #b00020 }
@bottom-left { content: ${cssString(title)}; font: 8pt sans-serif }
@bottom-right { content: 'Página ' counter(page) ' de ' counter(pages); font: 8pt sans-serif } }`
}

function styled(text: StyledText): string {
  if (typeof text !== 'object') return escapeXml(String(text))
  if (text.style === 'unbroken') return `<span class="unbroken">${escapeXml(text.text)}</span>`
  const tag = text.style === 'italic' ? 'i' : 'b'
  return `<${tag}>${escapeXml(text.text)}</${tag}>`
}

function paragraphsHtml(texts: readonly string[] = []): string {
  return texts.map((text) => `<p>${escapeXml(text)}</p>`).join('')
}

function tableHtml({ head, rows }: NonNullable<Section['table']>): string {
  const body = rows.map((row) => `<tr>${row.map((cell) => `<td>${cell.map(styled).join('<br>')}`).join('')}`)
  return `<table><thead><tr>${head.map((text) => `<th>${escapeXml(text)}`).join('')}<tbody>${body.join('')}</table>`
}

function sectionHtml({ heading, facts = [], table, paragraphs }: Section): string {
  return [
    heading && `<h2>${escapeXml(heading)}</h2>`,
    ...facts.map(
      ([label, value]) =>
        `<p><b>${escapeXml(label)}:</b> ${plainText(value) ? styled(value) : '<span class="blank"></span>'}</p>`,
    ),
    table && tableHtml(table),
    paragraphsHtml(paragraphs),
  ].join('')
}

export function documentHtml(document: PrintedDocument): string {
  const { letterhead, title, warning, sections, signature } = document
  const logo = letterhead?.logo ? `<img alt="" src="${escapeXml(letterhead.logo)}">` : ''
  return [
    `<!doctype html><html lang="pt-BR"><title>${escapeXml(title)}</title><style>${pageRule(document)}${STYLE}</style>`,
    letterhead &&
      `<header>${logo}<div><p><b>${escapeXml(letterhead.name)}</b></p>${paragraphsHtml([letterhead.details])}</div></header>`,
    `<h1>${escapeXml(title)}</h1>`,
    warning && `<p class="warning">${escapeXml(warning)}</p>`,
    ...sections.map(sectionHtml),
    signature && `<footer>${paragraphsHtml(signature)}</footer>`,
  ].join('')
}
