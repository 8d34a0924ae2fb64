/* Labels go straight to a named printer, because the system's print dialog ignores their size. */
import { execFile } from 'node:child_process'
import type { WebContents } from 'electron'
import { AppError } from '../../domain/app-error.ts'
import { A4, type Size } from '../../domain/labels/layout.ts'
import { type Printer, printerProblem } from '../../domain/labels/printers.ts'
import { log } from '../log.ts'
import { inMicrons, type Printable, renderPdf, withDocument } from '../printing.ts'

const QUEUE_TIMEOUT_MS = 60_000

export async function listPrinters(contents: WebContents): Promise<Printer[]> {
  return (await contents.getPrintersAsync()).map(({ name, displayName }) => ({
    name,
    title: displayName || name,
  }))
}

function printOnWindows({ html, page, signal }: Printable, deviceName: string): Promise<void> {
  const options = { silent: true, deviceName, pageSize: inMicrons(page), printBackground: true }
  return withDocument(
    html,
    (contents) =>
      new Promise((resolve, reject) =>
        contents.print({ ...options, margins: { marginType: 'none' } }, (printed, reason) =>
          printed ? resolve() : reject(new Error(reason)),
        ),
      ),
    signal,
  )
}

function mediaName({ width, height }: Size): string {
  return width === A4.width && height === A4.height ? 'A4' : `Custom.${width}x${height}mm`
}

/** CUPS takes the PDF itself. Electron 41.1, which Linux may run, makes every silent print A4. */
async function printOnCups({ name, html, page, signal }: Printable, printer: string): Promise<void> {
  const pdf = await renderPdf(html, page, signal)
  const options = [`media=${mediaName(page)}`, 'print-scaling=none', 'sides=one-sided']
  const args = ['-d', printer, '-t', name, ...options.flatMap((option) => ['-o', option])]
  await new Promise<void>((resolve, reject) => {
    const lp = execFile('lp', args, { timeout: QUEUE_TIMEOUT_MS }, (error) =>
      error ? reject(error) : resolve(),
    )
    // A refusal closes the pipe, and is told by the exit.
    lp.stdin?.on('error', () => undefined).end(pdf)
  })
}

/** Never falls back on another printer: a batch of labels would come out of it as hundreds of sheets. */
export async function printLabels(
  labels: Printable,
  printer: string | null,
  installed: readonly Printer[],
): Promise<void> {
  const problem = printerProblem(installed, printer)
  if (problem !== null || printer === null) throw new AppError('NO_PRINTER', problem ?? '')
  await (process.platform === 'win32' ? printOnWindows : printOnCups)(labels, printer).catch(
    (error: unknown) => {
      if (error instanceof AppError) throw error
      log.warn('The labels were not printed', error)
      if (error instanceof Error && 'code' in error && error.code === 'ENOENT')
        throw new AppError(
          'PRINT_FAILED',
          'Falta o comando lp, do pacote cups-client. Instale-o, ou salve em PDF.',
        )
      throw new AppError(
        'PRINT_FAILED',
        `A impressora "${printer}" não aceitou as etiquetas. Veja se ela está ligada e aceitando trabalhos, ou salve em PDF.`,
      )
    },
  )
}
