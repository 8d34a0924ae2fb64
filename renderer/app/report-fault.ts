import { AppError } from '../../electron/domain/app-error.ts'

/** Sends a fault of the interface to the log file. An `AppError` is an answer and not a fault. */
export function reportFault(error: unknown): void {
  if (!(error instanceof Error) || error instanceof AppError) return
  void window.bionabio.invoke('app.reportError', { message: (error.stack ?? error.message).slice(0, 8000) })
}
