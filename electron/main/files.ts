import { randomUUID } from 'node:crypto'
import { existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename, dirname, extname, join } from 'node:path'
import { app, dialog, shell, type BrowserWindow, type FileFilter } from 'electron'
import type { FileHandle } from '../../preload/channel.ts'
import { writeFileAtomically, type FileContent, type WriteOptions } from '../client/atomic-file.ts'
import { AppError } from '../domain/app-error.ts'

export interface OpenOptions {
  title: string
  filters?: FileFilter[]
}

export interface SaveOptions extends OpenOptions {
  /** The suggested name, with its extension. */
  fileName: string
}

/** Native dialogs, and the handles that stand for paths in the window. A cancelled dialog gives null. */
export class Files {
  readonly #window: () => BrowserWindow
  readonly #isLocked: () => boolean
  readonly #paths = new Map<string, string>()
  #lastFolder: string | undefined

  /** A dialog left open outlives the lock, so one that is answered at a locked screen counts as cancelled. */
  constructor(window: () => BrowserWindow, isLocked: () => boolean) {
    this.#isLocked = isLocked
    this.#window = window
  }

  async open(options: OpenOptions): Promise<FileHandle | null> {
    const [path] = await this.#pick(options, ['openFile'])
    return path ? this.register(path) : null
  }

  async openSeveral(options: OpenOptions): Promise<FileHandle[]> {
    const paths = await this.#pick(options, ['openFile', 'multiSelections'])
    return Promise.all(paths.map((path) => this.register(path)))
  }

  /** The path is for the main process only. */
  async chooseFolder(options: OpenOptions): Promise<string | null> {
    const [path = null] = await this.#pick(options, ['openDirectory', 'createDirectory'])
    return path
  }

  /** Asks where, and only then calls `produce`. A failure leaves no partial file. */
  async save(
    options: SaveOptions & WriteOptions,
    produce: () => FileContent | Promise<FileContent>,
  ): Promise<FileHandle | null> {
    const path = await this.chooseSavePath(options)
    if (!path) return null
    await writeFileAtomically(path, await produce(), options)
    return this.register(path)
  }

  async chooseSavePath({ title, filters, fileName }: SaveOptions): Promise<string | null> {
    const { canceled, filePath } = await dialog.showSaveDialog(this.#window(), {
      title,
      filters,
      buttonLabel: 'Salvar',
      defaultPath: join(this.#lastFolder ?? app.getPath('documents'), fileName.replace(/[\\/:*?"<>|]/g, '_')),
      properties: ['createDirectory', 'showOverwriteConfirmation'],
    })
    if (canceled || !filePath || this.#isLocked()) return null
    this.#lastFolder = dirname(filePath)
    // GTK does not add the extension. The dialog confirmed only the typed name, so no other is overwritten.
    const completed = extname(filePath) ? filePath : filePath + extname(fileName)
    return existsSync(completed) ? filePath : completed
  }

  async register(path: string): Promise<FileHandle> {
    const found = await stat(path).catch(() => null)
    if (!found?.isFile())
      throw new AppError(
        'NOT_A_FILE',
        found ? `"${basename(path)}" é uma pasta. Escolha um arquivo.` : 'O arquivo não foi encontrado.',
      )
    const id = randomUUID()
    this.#paths.set(id, path)
    return { id, name: basename(path), size: found.size }
  }

  pathOf(id: string): string {
    const path = this.#paths.get(id)
    if (!path) throw new AppError('FILE_NOT_FOUND', 'O arquivo não está mais disponível. Escolha-o de novo.')
    return path
  }

  showInFolder(id: string): void {
    const path = this.pathOf(id)
    if (!existsSync(path)) throw new AppError('FILE_NOT_FOUND', 'O arquivo foi movido ou excluído.')
    shell.showItemInFolder(path)
  }

  forgetAll(): void {
    this.#paths.clear()
    this.#lastFolder = undefined
  }

  async #pick(
    { title, filters }: OpenOptions,
    properties: Electron.OpenDialogOptions['properties'],
  ): Promise<string[]> {
    const { canceled, filePaths } = await dialog.showOpenDialog(this.#window(), {
      title,
      filters,
      properties,
      buttonLabel: 'Abrir',
      defaultPath: this.#lastFolder,
    })
    const [path] = filePaths
    if (canceled || !path || this.#isLocked()) return []
    this.#lastFolder = dirname(path)
    return filePaths
  }
}
