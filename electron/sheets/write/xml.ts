export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }
const NOT_ALLOWED = /[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu

/** Drops the characters that XML cannot hold. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => ENTITIES[mark] ?? mark).replace(NOT_ALLOWED, '')
}

/** Office's own escapes: for those same characters, and for text that would be mistaken for an escape. */
export function escapeOffice(text: string): string {
  const escape = (character: string): string =>
    `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`
  return text.replace(/_(?=x[\da-fA-F]{4})/g, escape).replace(NOT_ALLOWED, escape)
}
