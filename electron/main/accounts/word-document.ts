import { buffer } from 'node:stream/consumers'
import { ZipFile } from 'yazl'
import { DOCUMENT_TYPES } from '../../domain/accounts/documents.ts'

/** A `blank` is a label with a line to write on. */
export type Block = readonly [style: 'title' | 'note' | 'heading' | 'text' | 'blank', text: string]

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>'
const SCHEMAS = 'http://schemas.openxmlformats.org'
const GREEN = '<w:b/><w:color w:val="0F6B54"/>'

/** Lengths are in twentieths of a point, and font sizes in halves. */
const STYLES: Record<Block[0], { paragraph: string; run: string }> = {
  title: { paragraph: '<w:spacing w:after="120"/>', run: `${GREEN}<w:sz w:val="36"/>` },
  note: { paragraph: '<w:spacing w:after="160"/>', run: '<w:color w:val="57625E"/><w:sz w:val="18"/>' },
  heading: {
    paragraph: '<w:keepNext/><w:spacing w:before="320" w:after="100"/>',
    run: `${GREEN}<w:sz w:val="24"/>`,
  },
  text: { paragraph: '<w:spacing w:after="120" w:line="288" w:lineRule="auto"/>', run: '<w:sz w:val="21"/>' },
  blank: {
    paragraph:
      '<w:tabs><w:tab w:val="right" w:leader="underscore" w:pos="9070"/></w:tabs><w:spacing w:before="320"/>',
    run: '<w:sz w:val="21"/>',
  },
}

const A4 =
  '<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1418" w:right="1418" w:bottom="1418" w:left="1418" w:header="0" w:footer="0" w:gutter="0"/></w:sectPr>'

function paragraph([style, text]: Block): string {
  const escaped = text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`)
  const content = `<w:t xml:space="preserve">${escaped}${style === 'blank' ? ': </w:t><w:tab/>' : '</w:t>'}`
  const format = `<w:rFonts w:ascii="Arial" w:hAnsi="Arial"/>${STYLES[style].run}<w:lang w:val="pt-BR"/>`
  return `<w:p><w:pPr>${STYLES[style].paragraph}</w:pPr><w:r><w:rPr>${format}</w:rPr>${content}</w:r></w:p>`
}

/** The three parts that make a `.docx`. */
export async function writeWordDocument(blocks: readonly Block[]): Promise<Buffer<ArrayBuffer>> {
  const parts = {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/word/document.xml" ContentType="${DOCUMENT_TYPES.docx}.main+xml"/></Types>`,
    '_rels/.rels': `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${SCHEMAS}/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
    'word/document.xml': `<w:document xmlns:w="${SCHEMAS}/wordprocessingml/2006/main"><w:body>${blocks.map(paragraph).join('')}${A4}</w:body></w:document>`,
  }
  const zip = new ZipFile()
  for (const [name, xml] of Object.entries(parts)) zip.addBuffer(Buffer.from(DECLARATION + xml), name)
  zip.end()
  return buffer(zip.outputStream)
}
