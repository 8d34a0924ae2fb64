import { PathogenTree } from '../../../domain/pathogens/tree.ts'
import { fold } from '../../../domain/text.ts'
import { invalid, notFound } from '../../platform/http/errors.ts'
import type { TaskEnv } from '../../platform/threads/protocol.ts'
import { insertEntity, updateEntity } from '../../store/changes/apply.ts'
import { type Author, writeAs } from '../../store/changes/writer.ts'
import { fromRow } from '../../store/rows/rows.ts'
import { readPathogens } from '../../store/rows/stored-names.ts'

export interface ParentOrder {
  scientific_name: string
  parent_name: string | null
  author: Author
}

/** Puts a pathogen under another. It runs in a thread, since every record that tested it is indexed again. */
export default function run(
  env: TaskEnv,
  { scientific_name, parent_name, author }: ParentOrder,
): Promise<void> {
  return writeAs(env, author, async (writer) => {
    const tree = new PathogenTree(await readPathogens(writer.db))
    const pathogen = tree.find(scientific_name)
    if (!pathogen) throw notFound(`"${scientific_name}" não consta da lista de patógenos.`)
    const problem = parent_name && tree.parentProblem(scientific_name, parent_name)
    if (problem) throw invalid({ parent_name: [problem] })

    async function listed(name: string) {
      const row = await writer.db
        .selectFrom('pathogens')
        .selectAll()
        .where('name_key', '=', fold(name))
        .executeTakeFirst()
      return row
        ? fromRow('pathogen', row)
        : insertEntity(writer, 'pathogen', { scientific_name: name, type: pathogen?.type })
    }
    const parent = parent_name ? await listed(parent_name) : null
    await updateEntity(writer, 'pathogen', await listed(pathogen.scientific_name), {
      parent_name: parent?.scientific_name ?? null,
    })
  })
}
