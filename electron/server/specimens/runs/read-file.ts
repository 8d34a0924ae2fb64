import { AppError } from '../../../domain/app-error.ts'
import type { Load } from '../../../domain/runs/schemas.ts'
import { readPlate } from '../../../sheets/plate/read-plate.ts'
import { badRequest } from '../../platform/http/errors.ts'

/** A task, since anybody's workbook may be made to take all the memory and time that the import's limits allow. */
export default async function readFile(
  _env: unknown,
  { name, bytes, load }: { name: string; bytes: Uint8Array; load: Load },
) {
  const { well_column: well, target_column: target, cq_column: cq, sample_column: sample } = load
  try {
    return await readPlate(
      { name, bytes },
      well === undefined || cq === undefined ? undefined : { well, target, cq, sample },
    )
  } catch (error) {
    throw error instanceof AppError ? badRequest(error.message, error.code) : error
  }
}
