import { readFile } from 'node:fs/promises'
import { parseMappingFile, type Mapping } from '../../domain/imports/mapping.ts'
import type { Workbook } from '../read/workbook.ts'
import { applyMapping, withOrdersToConfirm } from './saved.ts'

/** The mapping in a file, bound to the workbook. Throws an error whose message is for the person. */
export async function loadMapping(path: string, workbook: Workbook): Promise<Mapping> {
  const content = await readFile(path, 'utf8').catch((cause: unknown) => {
    throw new Error(`Não foi possível ler o arquivo de mapeamento "${path}".`, { cause })
  })
  const saved = parseMappingFile(content)
  const bound = saved.ok ? applyMapping(saved.value, workbook) : saved
  if (!bound.ok) throw new Error(bound.message)
  return withOrdersToConfirm(bound.value, false)
}
