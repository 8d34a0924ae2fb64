import { ENTITIES } from '../../domain/catalogue/entities.ts'
import type { Table } from './table.ts'

/** One object with an array for each table: a row on each line, under wire names, with codes and null blanks. */
export async function* writeJson(tables: readonly Table[]): AsyncGenerator<string> {
  yield '{'
  for (const [index, { entity, batches }] of tables.entries()) {
    const keys = Object.keys({ ...ENTITIES[entity].references, ...ENTITIES[entity].fields }).map(
      (name) => [name, `"${name}":`] as const,
    )
    let separator = ''
    yield `${index > 0 ? ',' : ''}\n"${ENTITIES[entity].key}": [`
    for await (const batch of batches) {
      let text = ''
      for (const row of batch) {
        text += `${separator}\n{${keys.map(([name, key]) => key + JSON.stringify(row[name] ?? null)).join(',')}}`
        separator = ','
      }
      yield text
    }
    yield '\n]'
  }
  yield '\n}\n'
}
