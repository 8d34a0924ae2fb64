import { NOT_IN_XML } from '../../domain/markup.ts'

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

/** Office's own escapes: for those same characters, and for text that would be mistaken for an escape. */
export function escapeOffice(text: string): string {
  const escape = (character: string): string =>
    `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`
  return text.replace(/_(?=x[\da-fA-F]{4})/g, escape).replace(NOT_IN_XML, escape)
}
