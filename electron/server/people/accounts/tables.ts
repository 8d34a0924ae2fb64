import type { Generated } from 'kysely'
import type { SignUp } from '../../../domain/admin/schemas.ts'

declare module '../../platform/db/tables.ts' {
  interface Tables {
    sign_ups: {
      id: Generated<number>
      name: string
      email: string
      institution: string | null
      adhesion_file_id: string
      cession_file_id: string
      status: Generated<SignUp['status']>
      reason: string | null
      created_at: string
      decided_at: string | null
      decided_by_id: number | null
    }
    /** People who forgot their password and wait for an administrator. */
    password_requests: { user_id: number; created_at: string }
  }

  interface LiveTables {
    /** A code holds only in the sign-in epoch that it was made in, and using it raises that epoch. */
    reset_codes: { user_uuid: string; epoch: number; code_hash: string; expires_at: string }
  }
}
