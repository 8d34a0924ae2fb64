import { z } from 'zod'

export const SHORTEST_PASSPHRASE = 12

/** Whoever finds the pen drive can guess at leisure, so length is what counts. */
export const passphraseSchema = z
  .string()
  .trim()
  .min(
    SHORTEST_PASSPHRASE,
    `A frase secreta deve ter pelo menos ${SHORTEST_PASSPHRASE} caracteres. Junte algumas palavras.`,
  )
  .max(1000)
