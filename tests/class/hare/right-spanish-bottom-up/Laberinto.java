import java.io.*;
import java.util.*;

public class Laberinto {
    static int numero(String celda, char letra) {
        for (String p : celda.split(","))
            if (p.charAt(0) == letra && !p.equals("DE")) return Integer.parseInt(p.substring(1));
        return 0;
    }

    public static void main(String[] args) throws IOException {
        System.out.print("Ingrese el nombre del archivo: ");
        Scanner archivo = new Scanner(new File(new Scanner(System.in).nextLine()));
        ArrayList<String[]> m = new ArrayList<>();
        while (archivo.hasNext()) m.add(archivo.nextLine().trim().split("\t"));
        int F = m.size(), C = m.get(0).length;
        int[][] costo = new int[F][C], sig = new int[F][C];
        // llenamos la tabla desde el final
        for (int f = F - 1; f >= 0; f--)
            for (int c = C - 1; c >= 0; c--) {
                String s = m.get(f)[c];
                costo[f][c] = s.equals("T") ? 0 : 999999;
                if (s.equals("T") || s.equals("DE")) continue;
                int a = s.contains("XD") ? 0 : 1, d = s.contains("XR") ? 0 : 1;
                int[][] saltos = {{0, d}, {a, 0}, {a * numero(s, 'D'), d * numero(s, 'R')}};
                for (int[] x : saltos) {
                    int nf = f + x[0], nc = c + x[1];
                    if (nf >= F || nc >= C || (nf == f && nc == c)) continue;
                    int total = costo[nf][nc] + 1 + numero(s, 'W');
                    if (total < costo[f][c]) { costo[f][c] = total; sig[f][c] = nf * C + nc; }
                }
            }
        if (costo[0][0] == 999999) { System.out.println("No hay camino."); return; }
        System.out.println("El camino mas corto tiene longitud " + costo[0][0]);
        System.out.print("Recorrido de la liebre: [0,0]");
        for (int p = 0; p != F * C - 1; ) {
            p = sig[p / C][p % C];
            System.out.print(" [" + p / C + "," + p % C + "]");
        }
        System.out.println("\nFin del programa");
    }
}
