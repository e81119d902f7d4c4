/** Why the analysis would refuse a value for one of its parameters, if it would. */
export function parameterFault(name: string, value: number): string | undefined {
  if (name.endsWith('_percent')) return value >= 0 && value <= 100 ? undefined : 'Give 0 to 100.';
  if (name.startsWith('peak_')) return value > 0 ? undefined : 'Give more than 0.';
  return value >= 0 ? undefined : 'Give 0 or more.';
}
