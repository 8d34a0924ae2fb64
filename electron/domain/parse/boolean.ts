import { fold } from '../text.ts'
import { cleanText, quoted } from './clean.ts'
import { parsed, refused, type Parsed } from './result.ts'

const YES = new Set(['sim', 's', 'x', '1', 'verdadeiro', 'v', 'true', 'yes', 'y', '✓', '✔'])
const NO = new Set(['nao', 'n', '0', 'falso', 'f', 'false', 'no'])

export function parseBoolean(text: string): Parsed<boolean> {
  const word = fold(cleanText(text))
  if (YES.has(word)) return parsed(true)
  if (NO.has(word)) return parsed(false)
  return refused('boolean', `${quoted(text)} não é sim nem não. Escreva "sim" ou "não".`)
}
