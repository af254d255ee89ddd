export async function mount(root) {}
