import { z } from 'zod'
import { cleanText } from '../parse/clean.ts'

export const querySchema = z.string().max(200).trim().default('')
export const nameSchema = z.string().max(200).overwrite(cleanText).min(1, 'Informe o nome científico.')
export const limitSchema = z.coerce.number().int().min(1).max(1000)
