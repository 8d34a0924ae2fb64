import type { Account } from '../../../electron/domain/admin/schemas.ts'

export function nameAndState({ name, is_active }: Account): string {
  return is_active ? name : `${name} (conta desativada)`
}

/** With the address, since two people can share a name. */
export function accountOptions(accounts: readonly Account[]): { value: string; label: string }[] {
  return accounts.map((account) => ({
    value: String(account.id),
    label: `${nameAndState(account)} · ${account.email}`,
  }))
}
