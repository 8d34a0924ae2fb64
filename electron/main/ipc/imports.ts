import { readFile } from 'node:fs/promises'
import { parse } from 'node:path'
import type { importsChannels } from '../../../preload/channels/imports.ts'
import { followWrite, jobFailure } from '../../client/staged-import.ts'
import { AppError, generalError } from '../../domain/app-error.ts'
import { ASSISTANT_EXTENSIONS, EXCEL_EXTENSIONS } from '../../domain/imports/file-choice.ts'
import { IMPORTS_CAPABILITY } from '../../domain/imports/jobs.ts'
import { OpenImport } from '../imports/open-import.ts'
import { rememberMapping } from '../imports/remembered-mappings.ts'
import { SheetWorker } from '../imports/sheet-worker.ts'
import type { Handlers } from './handler.ts'

const MAX_MAPPING_BYTES = 10 * 1024 * 1024
const MAPPING_FILTERS = [{ name: 'Mapeamento (JSON)', extensions: ['json'] }]

let current: OpenImport | null = null

function opened(fileId: string): OpenImport {
  if (current?.fileId !== fileId) throw generalError('CANCELLED')
  return current
}

export const importsHandlers: Handlers<typeof importsChannels> = {
  'imports.chooseFile'(_, { files, api, can }) {
    // It only saves time, so its failure is nobody's concern.
    if (can(IMPORTS_CAPABILITY)) api.call('imports.prepare').catch(() => undefined)
    const choosing = files.open({
      title: 'Escolher a planilha',
      filters: [
        { name: 'Planilhas', extensions: [...EXCEL_EXTENSIONS, ...ASSISTANT_EXTENSIONS] },
        { name: 'Todos os arquivos', extensions: ['*'] },
      ],
    })
    return SheetWorker.startDuring(choosing)
  },

  async 'imports.open'({ fileId, assistant }, { desktop, signal, progress }) {
    if (current?.isWriting)
      throw new AppError('IMPORT_RUNNING', 'Outra importação ainda está sendo gravada. Aguarde o fim dela.')
    current?.close()
    const file = (current = new OpenImport(desktop, fileId))
    file.closed.addEventListener('abort', () => current === file && (current = null))
    // Some readers cannot be interrupted, so a cancel ends the whole worker.
    const close = () => file.close()
    signal.addEventListener('abort', close)
    try {
      return await file.open(assistant, { signal, onProgress: progress })
    } catch (error) {
      close()
      throw error
    } finally {
      signal.removeEventListener('abort', close)
    }
  },

  'imports.close'({ fileId }) {
    if (current?.fileId === fileId) current.close()
  },

  'imports.outline': ({ fileId, ...args }) => opened(fileId).ask('outline', args),
  'imports.guess': ({ fileId }) => opened(fileId).ask('guess', null),
  'imports.guessSheet': ({ fileId, ...args }) => opened(fileId).ask('guessSheet', args),
  'imports.values': ({ fileId, ...args }) => opened(fileId).ask('values', args),

  async 'imports.saveMapping'({ fileId, mapping }, { files, desktop }) {
    const fileName = `mapeamento_${parse(opened(fileId).name).name}.json`
    const saved = await files.save(
      { title: 'Salvar o mapeamento', fileName, filters: MAPPING_FILTERS },
      () => `${JSON.stringify(mapping, null, 2)}\n`,
    )
    if (saved) rememberMapping(desktop, { ...mapping, name: saved.name.slice(0, 200) })
    return saved
  },

  async 'imports.loadMapping'({ fileId }, { files }) {
    const chosen = await files.open({ title: 'Carregar um mapeamento', filters: MAPPING_FILTERS })
    if (!chosen) return null
    const content =
      chosen.size <= MAX_MAPPING_BYTES &&
      (await readFile(files.pathOf(chosen.id), 'utf8').catch(() => false as const))
    if (content === false)
      throw new AppError('INVALID_MAPPING', `Não foi possível ler "${chosen.name}" como um mapeamento.`)
    return opened(fileId).ask('bind', { content })
  },

  'imports.check': ({ fileId, mapping, fixes }, { signal, progress }) =>
    opened(fileId).check(mapping, fixes, { signal, onProgress: progress }),
  'imports.problems': ({ fileId, ...args }) => opened(fileId).ask('problems', args),
  'imports.groupRows': ({ fileId, ...args }) => opened(fileId).ask('groupRows', args),
  'imports.compare': ({ fileId, ...decisions }, { signal, progress }) =>
    opened(fileId).compare(decisions, { signal, onProgress: progress }),
  'imports.rows': ({ fileId, list, page, pageSize }, { signal }) =>
    opened(fileId).staged.rows(list, page, pageSize, signal),

  'imports.saveRefused'({ fileId }, { files, signal, can }) {
    const file = opened(fileId)
    const fileName = `${parse(file.name).name}_linhas_recusadas.xlsx`
    const filters = [{ name: 'Planilha Excel', extensions: ['xlsx'] }]
    return files.save({ title: 'Salvar as linhas recusadas', fileName, filters, signal }, async () =>
      file.ask('refusedWorkbook', {
        held: can(IMPORTS_CAPABILITY) ? await file.staged.heldRows(signal) : [],
      }),
    )
  },

  'imports.commit': ({ fileId, onlyValid }, { signal, progress }) =>
    opened(fileId).commit(onlyValid, { signal, onProgress: progress }),

  'imports.undo': ({ id, redo }, { api, desktop, signal, progress }) =>
    desktop.busy.during(`importação sendo ${redo ? 'refeita' : 'desfeita'}`, async () => {
      const unbound = api.with({ signal: undefined })
      const ended = await followWrite(
        unbound,
        await unbound.call(redo ? 'imports.startRedo' : 'imports.startUndo', { id }),
        {
          signal,
          onProgress: progress,
        },
      )
      const result = ended.entry?.[redo ? 'redo' : 'undo']
      if (!result) throw signal.aborted ? generalError('CANCELLED') : jobFailure(ended)
      return result
    }),
}
