/* Takes the place of the driver's library, so that whatever goes round the runtime is refused, and
 * does not reach a real GPU unchecked. */
void lockstep_emulator_refuse_driver(void);

__attribute__((constructor)) static void refuse(void) {
    lockstep_emulator_refuse_driver();
}
