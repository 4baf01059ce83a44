public class ExtraCredit {
    public static void main(String[] args) throws Exception {
        new Solver("RDLU").run();
    }
}
