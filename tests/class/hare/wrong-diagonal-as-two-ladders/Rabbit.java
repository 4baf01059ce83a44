import java.nio.file.*;
import java.util.*;

public class Rabbit {
    public static void main(String[] args) throws Exception {
        System.out.print("Entrez le nom du fichier : ");
        String[][] g = Files.lines(Path.of(new Scanner(System.in).nextLine())).filter(l -> !l.isBlank()).map(l -> l.trim().split("\t")).toArray(String[][]::new);
        int n = g.length, m = g[0].length;
        int[][] d = new int[n][m];
        String[][] chemin = new String[n][m];
        chemin[0][0] = "0:0";
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < m; j++) {
                String s = g[i][j];
                if (chemin[i][j] == null || s.equals("DE")) continue;
                int attente = 0;
                List<int[]> voisins = new ArrayList<>();
                for (String t : (s + ",R1,D1").split(",")) {
                    if (t.startsWith("W")) attente = Integer.parseInt(t.substring(1));
                    if (t.startsWith("R") && !s.contains("XR")) voisins.add(new int[] {i, j + Integer.parseInt(t.substring(1))});
                    if (t.startsWith("D") && !s.contains("XD")) voisins.add(new int[] {i + Integer.parseInt(t.substring(1)), j});
                }
                for (int[] v : voisins)
                    if (v[0] < n && v[1] < m && (chemin[v[0]][v[1]] == null || d[i][j] + attente + 1 < d[v[0]][v[1]])) {
                        d[v[0]][v[1]] = d[i][j] + attente + 1;
                        chemin[v[0]][v[1]] = chemin[i][j] + " | " + v[0] + ":" + v[1];
                    }
            }
        }
        System.out.println(chemin[n - 1][m - 1] == null ? "Pas de chemin" : "Chemin : " + chemin[n - 1][m - 1] + "\nLongueur : " + d[n - 1][m - 1]);
    }
}
