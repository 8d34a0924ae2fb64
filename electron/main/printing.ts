import { randomUUID } from 'node:crypto'
import { BrowserWindow, session, type WebContents } from 'electron'
import type { Printed } from '../../preload/channels/tubes.ts'
import { AppError, generalError } from '../domain/app-error.ts'
import type { Size } from '../domain/labels/layout.ts'
import { NO_PRINTERS } from '../domain/labels/printers.ts'
import { today } from '../domain/parse/date.ts'
import type { Files } from './files.ts'

const MM_PER_INCH = 25.4
const HEADERS = {
  'Content-Type': 'text/html; charset=utf-8',
  'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:",
}

const documents = new Map<string, string>()

/** Lays a document out in a hidden window that has no scripts, no network and nothing on disk. `signal` closes it. */
export async function withDocument<T>(
  html: string,
  work: (contents: WebContents) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  if (signal?.aborted) throw generalError('CANCELLED')
  const printing = session.fromPartition('printing', { cache: false })
  if (!printing.protocol.isProtocolHandled('bionabio')) {
    printing.protocol.handle('bionabio', ({ url }) => new Response(documents.get(url), { headers: HEADERS }))
  }
  const url = `bionabio://print/${randomUUID()}`
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: printing, sandbox: true, javascript: false, spellcheck: false },
  })
  documents.set(url, html)
  const cancelled = Promise.withResolvers<never>()
  const cancel = (): void => cancelled.reject(generalError('CANCELLED'))
  signal?.addEventListener('abort', cancel)
  try {
    return await Promise.race([window.loadURL(url).then(() => work(window.webContents)), cancelled.promise])
  } finally {
    signal?.removeEventListener('abort', cancel)
    documents.delete(url)
    window.destroy()
  }
}

/** `page` is in millimetres. The margins are those of the document's own `@page` rule. */
export function renderPdf(html: string, page: Size, signal?: AbortSignal): Promise<Buffer> {
  return withDocument(
    html,
    (contents) =>
      contents.printToPDF({
        pageSize: { width: page.width / MM_PER_INCH, height: page.height / MM_PER_INCH },
        margins: { top: 0, bottom: 0, left: 0, right: 0 },
        printBackground: true,
      }),
    signal,
  )
}

export function inMicrons({ width, height }: Size): Size {
  return { width: Math.round(width * 1000), height: Math.round(height * 1000) }
}

/** Opens the system's print dialog. False when the person cancels it. */
function printHtml(html: string, page: Size): Promise<boolean> {
  return withDocument(html, async (contents) => {
    if ((await contents.getPrintersAsync()).length === 0) throw new AppError('NO_PRINTER', NO_PRINTERS)
    return new Promise((resolve, reject) => {
      contents.print({ pageSize: inMicrons(page), printBackground: true }, (printed, reason) => {
        if (printed || /cancel/i.test(reason)) resolve(printed)
        else
          reject(new AppError('PRINT_FAILED', 'A impressão falhou. Verifique a impressora, ou salve em PDF.'))
      })
    })
  })
}

export interface Printable {
  title: string
  name: string
  page: Size
  html: string
  /** Stops it, until it is with the printer. */
  signal?: AbortSignal
}

export async function printOrSave(
  { title, name, page, html, signal }: Printable,
  output: 'printer' | 'pdf',
  files: Files,
): Promise<Printed> {
  if (output === 'printer') return (await printHtml(html, page)) ? 'printed' : null
  const filters = [{ name: 'Documento PDF', extensions: ['pdf'] }]
  return files.save({ title, fileName: `${name}_${today()}.pdf`, filters }, () =>
    renderPdf(html, page, signal),
  )
}
